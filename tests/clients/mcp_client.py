"""An agent on the official MCP client. Usage: mcp_client.py http|stdio"""

import asyncio
import os
import re
import sys

import httpx2
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client

PORTAL = os.environ["PORTAL"]


def connect(mode, token=os.environ["LEGWORK_TOKEN"]):
    url = os.environ["LEGWORK_URL"]
    if sys.argv[1] == "stdio":
        settings = {"LEGWORK_URL": url, "LEGWORK_TOKEN": token}
        return Client(
            StdioServerParameters(command=os.environ["LEGWORK_BINARY"], args=["mcp"], env=settings), mode=mode
        )
    http = httpx2.AsyncClient(headers={"Authorization": f"Bearer {token}"}, timeout=150)
    return Client(streamable_http_client(f"{url}/mcp", http_client=http), mode=mode)


async def call(client, tool, fails=False, **arguments):
    result = await client.call_tool(tool, arguments)
    assert bool(result.is_error) == fails, result
    answer = result.structured_content
    if answer.get("status") in ("queued", "running"):
        return await call(client, "legwork-wait", fails, run_id=answer["run_id"])
    return answer


def element(run, words):
    return int(re.search(rf"\[(\d+)\] {words}", run["observation"])[1])


async def teach(client):
    assert (await call(client, "legwork-search", query="look up a customer"))["workflows"] == []
    run = await call(client, "legwork-start", task="Look up customer C-11", url=PORTAL)

    def act(action_type, **rest):
        return call(client, "legwork-act", run_id=run["run_id"], action_type=action_type, **rest)

    missed = await act("click", element_id=99999, fails=True)
    assert missed["status"] == "waiting" and "99999" in missed["error"]["message"], missed
    run = await act("type", element_id=element(run, 'textbox "Customer"'), value="C-11")
    await act("click", element_id=element(run, 'button "Look up"'))
    assert (await act("extract", target="#balance", value="balance"))["output"] == {"balance": "110.00"}
    return (await call(client, "legwork-save", run_id=run["run_id"]))["workflow"]


async def replay(client, saved):
    name = saved["name"]
    [tool] = [tool for tool in (await client.list_tools()).tools if "-" not in tool.name]
    assert (tool.name, tool.description, tool.input_schema) == (name, saved["description"], saved["inputSchema"])
    assert (await call(client, "legwork-search", query="look up customer"))["workflows"] == [saved]
    [parameter] = tool.input_schema["required"]

    run = await call(client, name, **{parameter: "C-22"})
    assert (run["status"], run["outcome"], run["output"]) == ("succeeded", None, {"balance": "220.00"}), run
    run = await call(client, "legwork-invoke", name=name, params={parameter: "C-33"})
    assert run["output"] == {"balance": "330.00"}, run

    assert parameter in (await call(client, name, fails=True))["error"]["message"]
    assert (await call(client, "legwork-start", fails=True, task="Look"))["error"]["field"] == "url"
    # The portal does not speak TLS.
    elsewhere = PORTAL.replace("http:", "https:")
    run = await call(client, "legwork-invoke", fails=True, name=name, params={parameter: "C-44"}, url=elsewhere)
    assert run["status"] == "failed" and run["error"]["message"], run

    run = await call(client, "legwork-start", task="Look around", url=PORTAL)
    await call(client, "legwork-cancel", run_id=run["run_id"])
    assert (await call(client, "legwork-wait", fails=True, run_id=run["run_id"]))["status"] == "cancelled"


async def main():
    # With the handshake of the protocol's earlier versions, and then without.
    async with connect("legacy") as client:
        saved = await teach(client)
    async with connect("auto") as client:
        assert client.protocol_version >= "2026", client.protocol_version
        await replay(client, saved)
    if sys.argv[1] == "stdio":
        async with connect("auto", token="lw_unknown") as client:
            result = await client.call_tool("legwork-search", {"query": "customer"})
            assert result.is_error and "unknown or revoked" in result.content[0].text, result


asyncio.run(main())
