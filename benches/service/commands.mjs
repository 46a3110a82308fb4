// A case for each command. A request is the words after the command's name, and any `{input}` for it to read.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { inBrowser } from "./cases.mjs";
import { CRON, newDefinition, newName, RECORDING, TASK } from "./props.mjs";

const says = (text) => (output) => output.includes(text);
const hasLines = (least) => (output) => output.split("\n").length > least;
const pairs = (params) => Object.entries(params).map(([name, value]) => `${name}=${value}`);
const idIn = (output) => ({ id: output.match(/[0-9a-f-]{36}/)[0] });

/** A command on a new thing of this sort, which it names by `field`. */
const on =
  (sort, field, expected, ...more) =>
  async ({ make }) => [[(await make[sort]())[field], ...more], expected];

/** A command that follows a batch to its end. The batch is made while no run starts. */
const following = (sort) =>
  inBrowser(async ({ make, letRunsStart }) => {
    await letRunsStart(false);
    const { id } = await make[sort]();
    await letRunsStart(true);
    return [[id], /PAY-75591/];
  });

/** @type {(scene: any, name: string, text: string) => string} */
function file({ dataDir }, name, text) {
  writeFileSync(join(dataDir, name), text);
  return name;
}

const MCP_SESSION = [
  {
    id: 1,
    method: "initialize",
    params: { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "bench", version: "1" } },
  },
  { method: "notifications/initialized" },
  { id: 2, method: "tools/list" },
].map((message) => `${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);

/** @type {Record<string, import("./cases.mjs").Case>} */
export default {
  run: inBrowser(({ portalUrl }) => [[TASK, "--url", portalUrl], /PAY-75591/]),
  invoke: inBrowser(({ workflow, params }) => [[workflow.name, ...pairs(params)], /PAY-75591/]),
  "invoke: two rows": inBrowser((scene) => [
    [scene.workflow.name, "--rows", file(scene, "rows.json", JSON.stringify([scene.params, scene.params]))],
    /PAY-75591.*PAY-75591/s,
  ]),
  "batches retry": following("failedBatch"),
  "batches resume": following("cancelledBatch"),
  "batches list": () => [[], /succeeded/],
  "batches results": ({ largeBatch, size }) => [[largeBatch.id], hasLines(size.runs)],
  "batches resolve": on("failedBatch", "id", /succeeded/, "1", "succeeded"),
  "batches cancel": on("batch", "id", /1 cancelled/),
  import: (scene) => [[file(scene, "recording.json", RECORDING)], /Look up 90210/],
  console: () => [[], /#ticket=/],
  mcp: () => [[{ input: MCP_SESSION.join("") }], /legwork-search/],
  completions: () => [["bash"], /forget-login/],
  openapi: () => [[], /"operationId"/],

  "workflows list": ({ size }) => [[], hasLines(size.workflows)],
  "workflows list: of a portal": () => [["--portal", "portal7.example"], /copy_7 /],
  "workflows show": ({ workflow }) => [[workflow.name], says(workflow.id)],
  "workflows search": ({ workflow }) => [["approve a claim"], says(workflow.name)],
  "workflows versions": on("editedWorkflow", "name", /description/),
  "workflows diff": on("editedWorkflow", "name", /Edited/),
  "workflows rollback": on("editedWorkflow", "name", /"current_version": 3/, "1", "--json"),
  "workflows enable": on("workflow", "name", /"enabled": true/, "--json"),
  "workflows disable": on("workflow", "name", /"enabled": false/, "--json"),
  "workflows approve": async ({ make }) => [[(await make.workflow({ scope: "org" })).name, "--json"], /"approved"/],
  "workflows reject": on("approvedWorkflow", "name", /rejected/, "--reason", "Wrong portal"),
  "workflows share": on("workflow", "name", /pending_approval/, "--json"),
  "workflows edit": on("workflow", "name", /"read_only": true/, "--read-only", "true", "--json"),
  "workflows delete": on("workflow", "name", /^Deleted/),
  "workflows stats": ({ workflow }) => [[workflow.name, "--json"], /"unique_users": 51/],
  "workflows stats: of all": ({ size }) => [[], hasLines(size.workflows)],
  "workflows export": ({ workflow }) => [[workflow.name], /Approve a claim/],
  "workflows import": () => [["-", "--json", { input: JSON.stringify(newDefinition()) }], /"current_version": 1/],
  "workflows publish": on("approvedWorkflow", "name", /"marketplace_published": true/, "--json"),
  "workflows unpublish": on("listing", "name", /"marketplace_published": false/, "--json"),
  "workflows marketplace": ({ workflow }) => [[], says(workflow.id)],
  "workflows install": on("listing", "id", /"marketplace_source_workflow_id": "/, "--json"),
  "workflows upstream": on("fork", "name", /Repaired/),
  "workflows pull": on("fork", "name", /Repaired/, "--json"),

  "jobs list": () => [["--status", "failed"], /failed/],
  "jobs show": ({ replay }) => [[replay.job_id], /succeeded/],
  "jobs retry": on("failedRun", "job_id", /queued/),
  "jobs cancel": on("queuedRun", "job_id", /cancelled/),
  "jobs delete": on("failedRun", "job_id", /^Deleted/),
  "jobs queues": () => [[], /agent_run +true/],
  "jobs pause": () => [["schedule", "--json"], /"paused": true/],
  "jobs resume": () => [["schedule", "--json"], /"paused": false/],

  "secrets set": () => [[newName(), "--origin", "https://portal.example", { input: "hunter2" }], /^Stored/],
  "secrets push-code": on("pushedCode", "name", /^Pushed/, { input: "Your code is 481516." }),
  "secrets list": async ({ make }) => [[], says((await make.secret()).name)],
  "secrets delete": on("secret", "name", /^Deleted/),
  "secrets logins": ({ make }) => [[], says(make.login().id)],
  "secrets sessions": on("login", "id", /^Saved/, "2"),
  "portals limit": () => [["https://capped.example", "--runs-per-minute", "20"], /^Saved/],
  "portals list": () => [[], /capped.example/],
  "secrets forget-login": on("login", "id", /^Forgotten/),
  "schedules create": ({ workflow, params, discard }) => [
    [workflow.name, ...pairs(params), "--cron", CRON],
    /-02-29/,
    (output) => discard("/v1/schedules")(idIn(output)),
  ],
  "schedules list": async ({ make }) => [[], says((await make.schedule()).id)],
  "schedules enable": on("schedule", "id", /-02-29/),
  "schedules delete": on("schedule", "id", /^Deleted/),
  "webhooks create": ({ portalUrl, discard }) => [
    [portalUrl, "--json"],
    says(portalUrl),
    (output) => discard("/v1/webhooks")(idIn(output)),
  ],
  async "webhooks list"({ make, discard }) {
    const webhook = await make.webhook();
    return [[], says(webhook.id), () => discard("/v1/webhooks")(webhook)];
  },
  "webhooks delete": on("webhook", "id", /^Deleted/),
  "keys create": () => [["timed"], /^lw_/],
  "keys list": async ({ make }) => [[], says((await make.key()).id)],
  "keys revoke": on("key", "id", /^Revoked/),
  "members invite": () => [["timed"], /#ticket=/],
  "members list": async ({ make }) => [[], says((await make.member()).id)],
  "members link": on("member", "id", /#ticket=/),
  "members set": on("member", "id", /role admin/, "--role", "admin"),
  "members remove": on("member", "id", /^Removed/),
  audit: async ({ make }) => [[], says((await make.key()).id)],
  "organizations key": ({ workflow }) => [[workflow.organization_id], /lw_/],
  "organizations create": () => [[newName()], /lw_/],
  "organizations list": ({ workflow }) => [[], says(workflow.organization_id)],
};
