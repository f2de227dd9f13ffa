"use strict";

/** @param {Scree} scree */
function startLab(scree) {
  /** @type {(id: string) => number} */
  const valueOf = (id) => byId(id).valueAsNumber;
  let seed = 1, growing = 0;

  /** Small regions go only after the last round.
   * @param {number} round */
  function draw(round) {
    const least = round === valueOf("rounds") ? valueOf("least") : 0;
    const failure = scree.ccall("lab_grow", "string", ["number", "string", "number", "number", "number"],
      [valueOf("fill") / 100, byId("rule").value, round, least, seed]);
    if (!failure) show(scree, byId("cave"), scree._lab_draw(byId("regions").checked));
    byId("summary").textContent = failure || `Round ${round}. Regions: ${scree._lab_region_count()}.`;
  }

  /** @param {number} round */
  function growFrom(round) {
    clearTimeout(growing);
    draw(round);
    if (round < valueOf("rounds")) growing = setTimeout(growFrom, 450, round + 1);
  }

  byId("birth").oninput = byId("survival").oninput = () =>
    (byId("rule").value = `B${"012345678".slice(valueOf("birth"))}/S${"012345678".slice(valueOf("survival"))}`);
  byId("lab").oninput = () => growFrom(valueOf("rounds"));
  byId("lab").onsubmit = (event) => event.preventDefault();
  byId("grow").onclick = () => growFrom(0);
  byId("reseed").onclick = () => (seed++, growFrom(valueOf("rounds")));
  growFrom(valueOf("rounds"));
}
