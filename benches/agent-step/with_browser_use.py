"""browser-use's side: its agent does the task, with the model that the benchmark serves."""

import asyncio
import os
import sys

from browser_use import Agent, BrowserSession, ChatOpenAI


async def main(task: str, url: str, model_url: str) -> None:
    session = BrowserSession(
        executable_path=os.environ["BROWSER_USE_CHROMIUM"],
        headless=True,
        chromium_sandbox=False,
        enable_default_extensions=False,
        viewport={"width": 1280, "height": 720},
    )
    agent = Agent(
        task=task,
        llm=ChatOpenAI(model="scripted", base_url=model_url, api_key="none"),
        browser_session=session,
        initial_actions=[{"navigate": {"url": url, "new_tab": False}}],
        use_judge=False,
        message_compaction=False,
    )
    history = await agent.run(max_steps=50)
    if not history.is_done():
        sys.exit(f"browser-use did not finish: {history.errors()}")


asyncio.run(main(*sys.argv[1:]))
