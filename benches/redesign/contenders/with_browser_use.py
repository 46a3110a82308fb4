"""browser-use's `rerun_history`, on a history made by doing the steps through its own tools."""

import asyncio
import contextlib
import os
from collections.abc import Coroutine
from typing import Any

import psutil
from browser_use import Agent, BrowserSession
from browser_use.agent.views import ActionResult, AgentHistory, AgentHistoryList
from browser_use.browser.views import BrowserStateHistory
from protocol import Step, serve

PAUSE = 0.3

browsers: list[psutil.Process] = []


class NoModel:
    """A replay asks a model only for its closing summary, and does without."""

    model = name = model_name = provider = "none"
    _verified_api_keys = True

    async def ainvoke(self, *_: Any, **__: Any) -> None:
        raise RuntimeError("no model")


async def agent_at(url: str) -> Agent:
    session = BrowserSession(
        executable_path=os.environ["LEGWORK_CHROMIUM"],
        headless=True,
        chromium_sandbox=False,
        enable_default_extensions=False,
        viewport={"width": 1280, "height": 720},
    )
    await session.start()
    # It stops only the script that launched the browser.
    browsers.extend(psutil.Process().children(recursive=True))
    await session.navigate_to(url)
    return Agent(task="replay", llm=NoModel(), browser_session=session)


async def index_of(session: BrowserSession, step: Step, selector_map: dict[int, Any]) -> int:
    page = await session.must_get_current_page()
    element = (await page.get_elements_by_css_selector(step["selector"]))[0]
    return next(index for index, node in selector_map.items() if node.backend_node_id == element._backend_node_id)


async def learn(url: str, steps: list[Step]) -> AgentHistoryList:
    agent = await agent_at(url)
    session, history = agent.browser_session, []
    try:
        for step in steps:
            await asyncio.sleep(PAUSE)
            state = await session.get_browser_state_summary(include_screenshot=False)
            elements = state.dom_state.selector_map
            if step["action"] == "hover":
                # It has no action for this. Its agent would use a script, which a history replays as it is.
                row = f"document.querySelector({step['selector']!r}).closest('li')"
                code = f"{row}.querySelector('button').style.display = 'block'"
                action: dict[str, Any] = {"evaluate": {"code": code}}
            elif step["action"] == "press":
                action = {"send_keys": {"keys": step["value"]}}
            elif step["action"] == "type":
                action = {"input": {"index": await index_of(session, step, elements), "text": step["value"]}}
            else:
                action = {"click": {"index": await index_of(session, step, elements)}}
            output = agent.AgentOutput(action=[agent.ActionModel(**action)])
            touched = AgentHistory.get_interacted_element(output, elements)
            seen = BrowserStateHistory(url=state.url, title=state.title, tabs=state.tabs, interacted_element=touched)
            history.append(AgentHistory(model_output=output, result=[ActionResult()], state=seen))
            await agent.multi_act(output.action)
    finally:
        await session.kill()
    return AgentHistoryList(history=history)


async def replay(history: AgentHistoryList, url: str) -> None:
    agent = await agent_at(url)
    results = await agent.rerun_history(history.model_copy(deep=True), max_retries=1, delay_between_actions=PAUSE)
    if errors := [result.error for result in results if result.error]:
        raise RuntimeError(errors[0])


def run(work: Coroutine[Any, Any, Any]) -> Any:
    try:
        return runner.run(work)
    finally:
        while browsers:
            with contextlib.suppress(psutil.NoSuchProcess):
                browsers.pop().kill()


with asyncio.Runner() as runner:
    serve(lambda url, steps: run(learn(url, steps)), lambda history, url: run(replay(history, url)))
