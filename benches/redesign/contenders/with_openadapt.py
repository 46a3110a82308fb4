"""OpenAdapt flow: recorded through its `Recorder`, compiled, and replayed with its defaults."""

import os
import tempfile
from pathlib import Path
from typing import Any

from openadapt_flow.backends.playwright_backend import PlaywrightBackend
from openadapt_flow.compiler import compile_recording
from openadapt_flow.recorder import Recorder
from openadapt_flow.runtime import Replayer
from playwright.sync_api import Page, sync_playwright
from protocol import Step, serve


def page_at(url: str) -> Page:
    page = browser.new_page(viewport={"width": 1280, "height": 800})
    page.goto(url)
    return page


def learn(url: str, steps: list[Step]) -> tuple[Any, Path]:
    folder = Path(tempfile.mkdtemp(dir=scratch))
    with page_at(url) as page:
        recorder = Recorder(PlaywrightBackend(page), folder / "recording", app_url=url)
        for step in steps:
            locator = page.locator(step["selector"]).first
            if step["action"] == "press":
                recorder.press(step["value"])
                continue
            if step["action"] == "hover":
                locator.hover()
                continue
            box = locator.bounding_box()
            if (below := box["y"] + box["height"] - 800) > 0:
                recorder.scroll(0, int(below) + 100)
                box = locator.bounding_box()
            recorder.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            if step["action"] == "type":
                if locator.input_value():
                    recorder.hotkey(["Control"], "a")
                recorder.type_text(step["value"])
        return compile_recording(recorder.finish(), folder / "bundle", name="task"), folder / "bundle"


def replay(learned: tuple[Any, Path], url: str) -> None:
    workflow, bundle = learned
    with page_at(url) as page, tempfile.TemporaryDirectory() as run_dir:
        replayer = Replayer(PlaywrightBackend(page))
        report = replayer.run(workflow.model_copy(deep=True), bundle_dir=bundle, run_dir=Path(run_dir))
    if not report.success:
        raise RuntimeError(next((result.error for result in report.results if result.error), "halted"))


with sync_playwright() as playwright, tempfile.TemporaryDirectory() as scratch:
    browser = playwright.chromium.launch(executable_path=os.environ["LEGWORK_CHROMIUM"])
    serve(learn, replay)
