"""browser-use's side: its state of a page, without a screenshot, as the text that its model gets."""

import asyncio
import json
import os
import sys
import time

from browser_use import BrowserSession


async def main(url: str, rounds: int) -> None:
    session = BrowserSession(
        executable_path=os.environ["BROWSER_USE_CHROMIUM"],
        headless=True,
        chromium_sandbox=False,
        enable_default_extensions=False,
        highlight_elements=False,
        minimum_wait_page_load_time=0,
        wait_for_network_idle_page_load_time=0,
    )
    await session.start()
    try:
        await session.navigate_to(url)
        times = []
        for _ in range(rounds):
            began = time.perf_counter()
            state = await session.get_browser_state_summary(include_screenshot=False)
            text = state.dom_state.llm_representation()
            times.append((time.perf_counter() - began) * 1000)
        print(json.dumps({"times": times, "buttons": text.count("<button"), "length": len(text)}))
    finally:
        await session.kill()


asyncio.run(main(sys.argv[1], int(sys.argv[2])))
