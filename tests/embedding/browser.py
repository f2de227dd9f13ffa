#!/usr/bin/python3
"""Uses the browser page in headless Chromium as a person would, and saves a screenshot beside it."""

import os
import shutil
import sys
from pathlib import Path

from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.support.ui import Select, WebDriverWait

folder = Path(sys.argv[1]).resolve()
options = webdriver.ChromeOptions()
options.binary_location = shutil.which("chromium") or ""
for flag in ["headless", "disable-gpu", "disable-quic", "no-first-run", "disable-background-networking",
             "disable-component-update", "disable-sync", "window-size=1300,1400"] + ["no-sandbox"] * (os.geteuid() == 0):
    options.add_argument(f"--{flag}")

with webdriver.Chrome(options=options, service=Service(shutil.which("chromedriver"))) as page:

    def find(name):
        return page.find_element("id", name)

    def until(holds):
        WebDriverWait(page, 60, 0.05).until(lambda _: holds())

    def colours(name, top=0):
        """Of the opaque pixels from a row down."""
        return page.execute_script(
            """const [canvas, top] = arguments;
            const data = canvas.getContext("2d").getImageData(0, top, canvas.width, canvas.height - top).data;
            return [...new Set(new Uint32Array(data.buffer))].filter((pixel) => pixel >>> 24).length;""",
            find(name), top)

    def regions():
        return int(find("summary").text.split()[-1].rstrip("."))

    page.get((folder / "index.html").as_uri())
    until(lambda: find("summary").text.startswith("Round 5") and colours("world") > 20)

    Select(find("scene")).select_by_visible_text("empty")
    until(lambda: colours("world") == 0)
    find("paused").click()
    page.find_element("xpath", "//button[text()='water']").click()
    ActionChains(page).click_and_hold(find("world")).move_by_offset(150, -40).release().perform()
    until(lambda: colours("world") > 0)
    assert colours("world", 300) == 0, "it fell while paused"
    find("paused").click()
    until(lambda: colours("world", 350) > 0)
    Select(find("scene")).select_by_visible_text("mill")
    ActionChains(page).context_click(find("world")).perform()

    many = regions()
    assert many > 10 and colours("cave") == 2
    find("regions").click()
    assert colours("cave") == many + 1
    find("least").send_keys(Keys.RIGHT * 30)
    assert 0 < regions() < many
    for slider in ["fill", "birth", "survival", "rounds"]:
        before = page.execute_script("return arguments[0].toDataURL()", find("cave"))
        find(slider).send_keys(Keys.LEFT)
        assert page.execute_script("return arguments[0].toDataURL()", find("cave")) != before, slider
        find(slider).send_keys(Keys.RIGHT)
    find("rule").send_keys("<b>")
    assert "<b>" in find("summary").text, "a wrong rule is named, as text"
    find("rule").send_keys(Keys.BACKSPACE * 3)
    page.execute_script(
        """window.seen = [];
        new MutationObserver(() => seen.push(arguments[0].textContent.split(".")[0])).observe(arguments[0], {childList: true});""",
        find("summary"))
    find("grow").click()
    until(lambda: page.execute_script("return seen") == [f"Round {n}" for n in range(6)])

    page.save_screenshot(str(folder / "screenshot.png"))
    complaints = [find("failure").text] + [entry["message"] for entry in page.get_log("browser") if entry["level"] == "SEVERE"]
    assert complaints == [""], complaints
