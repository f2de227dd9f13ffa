"use strict";

/** @typedef {Record<string, any>} Scree The wasm module. Its functions are in page.h. */

/** @type {(id: string) => any} */
const byId = (id) => document.getElementById(id);

/** Memory may have grown, so the view of it is made each time.
 * @param {Scree} scree @param {HTMLCanvasElement} canvas @param {number} pixels */
function show(scree, canvas, pixels) {
  const bytes = new Uint8ClampedArray(scree.HEAPU8.buffer, pixels, canvas.width * canvas.height * 4);
  canvas.getContext("2d").putImageData(new ImageData(bytes, canvas.width), 0, 0);
}

function showSliderValues() {
  for (const slider of document.querySelectorAll("input[type=range]")) slider.previousElementSibling.value = slider.value;
}

/** @param {boolean} succeeded */
function must(succeeded) {
  if (!succeeded) throw new Error("scree ran out of memory");
}

/** @param {Scree} scree @param {(material: number) => void} choose */
function listMaterials(scree, choose) {
  const list = byId("materials");
  for (let material = 0; scree._sandbox_material_name(material); material++) {
    const button = list.appendChild(document.createElement("button"));
    button.textContent = scree.ccall("sandbox_material_name", "string", ["number"], [material]);
    button.style.borderColor = `#${scree._sandbox_material_color(material).toString(16).padStart(6, "0")}`;
    button.onclick = () => {
      for (const other of list.children) other.setAttribute("aria-pressed", String(other === button));
      choose(material);
    };
    if (button.textContent === "sand") button.click();
  }
}

/** @param {Scree} scree */
function startSandbox(scree) {
  const canvas = byId("world");
  /** @type {(event: PointerEvent) => number[]} */
  const cellOf = (event) => [(event.offsetX * canvas.width) / canvas.clientWidth, (event.offsetY * canvas.height) / canvas.clientHeight];
  let material = 0, owed = 0, last = performance.now(), stepMs = 0;
  /** @type {number[] | null} */
  let pointer = null;
  /** @param {number[]} to */
  const paint = (to) => must(scree._sandbox_paint(...pointer, ...(pointer = to), byId("brush").valueAsNumber, material));

  byId("scene").onchange = () => must(scree.ccall("sandbox_open", "boolean", ["string"], [byId("scene").value]));
  byId("scene").onchange();
  listMaterials(scree, (chosen) => (material = chosen));
  addEventListener("input", showSliderValues);
  showSliderValues();
  canvas.oncontextmenu = (event) => event.preventDefault();
  canvas.onpointerdown = (event) => {
    if (event.button === 2) return must(scree._sandbox_explode(...cellOf(event)));
    canvas.setPointerCapture(event.pointerId);
    paint((pointer = cellOf(event)));
  };
  canvas.onpointermove = (event) => pointer && paint(cellOf(event));
  canvas.onlostpointercapture = () => (pointer = null);

  requestAnimationFrame(function frame(now) {
    owed = byId("paused").checked ? 0 : Math.min(owed + ((now - last) * 60) / 1000, 4);
    for (last = now; owed >= 1; owed--) {
      if (pointer) paint(pointer);
      const started = performance.now();
      must(scree._sandbox_step());
      stepMs += (performance.now() - started - stepMs) / 60;
    }
    const pixels = scree._sandbox_draw();
    must(pixels);
    show(scree, canvas, pixels);
    byId("speed").textContent = `A step takes ${stepMs.toFixed(2)} ms.`;
    requestAnimationFrame(frame);
  });
}
