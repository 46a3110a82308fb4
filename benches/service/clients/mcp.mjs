// The MCP tools over streamable HTTP. A request is a tool's arguments.

import { clocked, inBrowser } from "../cases.mjs";
import { CONFIRMED } from "../props.mjs";

const HEADERS = { accept: "application/json, text/event-stream", "mcp-protocol-version": "2025-06-18" };
const TYPING = { action_type: "type", target: "[type=search]", value: "CL-2043" };
const REPLAY = "a workflow's own tool";

/** @type {Record<string, import("../cases.mjs").Case>} */
const cases = {
  "tools/list": () => [{}, { tools: (tools) => tools.length > 100, nextCursor: /./ }],
  "tools/list: the last page": async ({ call }) => [
    { cursor: (await call("GET", "/v1/learned-workflows?name=copy_52")).items[0].id },
    { tools: { length: 50 } },
  ],
  "legwork-search": ({ workflow }) => [{ query: "approve a claim" }, { workflows: { 0: { name: workflow.name } } }],
  "legwork-wait": ({ replay }) => [{ run_id: replay.id }, CONFIRMED],
  "legwork-cancel": async ({ make }) => [{ run_id: (await make.queuedRun()).id }, { status: "cancelled" }],
  "legwork-save": async ({ make }) => [
    { run_id: (await make.importedRun()).id },
    { workflow: { inputSchema: { required: ["zip"] } } },
  ],
  "legwork-start": inBrowser(({ portalUrl, cancel }) => [
    { task: "Find claim CL-2043", url: portalUrl },
    { status: "waiting", observation: /Northgate/ },
    cancel,
  ]),
  "legwork-act": inBrowser(async ({ make, cancel }) => [
    { run_id: (await make.waitingRun()).id, ...TYPING },
    { status: "waiting", observation: (text) => !text.includes("Northgate") },
    cancel,
  ]),
  "legwork-invoke": inBrowser(({ workflow, params }) => [{ name: workflow.name, params }, CONFIRMED]),
  [REPLAY]: inBrowser(({ params }) => [params, CONFIRMED]),
};

/** @type {(scene: any) => Promise<import("../cases.mjs").Client>} */
export async function mcp(scene) {
  const ask = async (method, params) =>
    JSON.parse((await scene.send("POST", "/mcp", { jsonrpc: "2.0", id: 1, method, params }, HEADERS)).bytes).result;
  const { tools } = await ask("tools/list", {});
  return {
    name: "MCP",
    offered: tools.map((tool) => tool.name).filter((name) => name.includes("-")),
    cases,
    call(name, request) {
      if (name.startsWith("tools/list")) return clocked(() => ask("tools/list", request));
      const tool = { name: name === REPLAY ? scene.workflow.name : name, arguments: request };
      return clocked(async () => (await ask("tools/call", tool)).structuredContent);
    },
  };
}
