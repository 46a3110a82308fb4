// Cases for the operations on runs and files. A request is `{path, query, body}`.

import { inBrowser, pageOf, pageWith } from "../cases.mjs";
import { CONFIRMED, RECORDING, TASK } from "../props.mjs";

const of = (run) => ({ path: { run_id: run.id } });

/** @type {Record<string, import("../cases.mjs").Case>} */
export default {
  submit_run: ({ portalUrl }) => [{ body: { task: TASK, url: portalUrl } }, { status: "queued", task: TASK }],
  list_runs: () => [{}, { items: { length: 50 } }],
  "list_runs: failed": () => [{ query: { status: "failed" } }, pageOf({ status: "failed" })],
  "list_runs: of a status that none has": () => [{ query: { status: "waiting" } }, { items: [] }],
  "list_runs: of a workflow": ({ workflow }) => [
    { query: { workflow_id: workflow.id } },
    pageOf({ workflow_id: workflow.id }),
  ],
  get_run: ({ replay }) => [of(replay), CONFIRMED],
  cancel_run: async ({ make }) => [of(await make.queuedRun()), { status: "cancelled" }],
  resolve_run: async ({ make }) => [
    { ...of(await make.failedRun(2)), body: { outcome: "succeeded" } },
    { status: "succeeded" },
  ],
  list_steps: ({ replay }) => [of(replay), pageOf({ screenshot_url: /screenshot$/ })],
  get_screenshot: ({ replay }) => [{ path: { run_id: replay.id, number: 1 } }, /^.PNG/],
  get_dataset: ({ replay }) => [of(replay), /^PK.*manifest\.json/s],
  list_inbox: async ({ make }) => [{}, pageWith("id", (await make.workflow({ scope: "org" })).id)],
  follow_run: ({ replay }) => [of(replay), /"status":"succeeded"/],
  async erase_evidence({ make, call }) {
    const run = await make.importedRun();
    return [of(run), async () => (await call("GET", `/v1/runs/${run.id}`)).evidence_erased];
  },
  import_runs: () => [{ body: RECORDING }, { items: [{ driver: "recording" }] }],
  upload_file: () => [
    { query: { name: "note.txt" }, body: "A note" },
    { name: "note.txt", size: 6 },
  ],
  get_file: async ({ make }) => [{ path: { file_id: (await make.file()).id } }, "A note"],
  async delete_file({ make, gone }) {
    const { id } = await make.file();
    return [{ path: { file_id: id } }, gone(`/v1/files/${id}`)];
  },
  synthesize_workflow: ({ workflow }) => [
    { path: { run_id: workflow.source_run_id }, query: { wait: 60 }, body: {} },
    { status: "succeeded", result: { parameters: { length: 2 } } },
  ],
  invoke_workflow: ({ workflow, params }) => [
    { path: { id: workflow.id }, body: { params } },
    { status: "queued", workflow_id: workflow.id },
  ],
  "invoke_workflow: without executing": ({ workflow, params }) => [
    { path: { id: workflow.id }, body: { params, execute: false } },
    { actions: { 1: { value: "CL-2043" } } },
  ],
  act: inBrowser(async ({ make, cancel }) => [
    { ...of(await make.waitingRun()), body: { action_type: "type", target: "[type=search]", value: "CL-2043" } },
    { status: "waiting", observation: (text) => text.includes("Bayview") && !text.includes("Northgate") },
    cancel,
  ]),
  "invoke_workflow: until it has replayed": inBrowser(({ workflow, params }) => [
    { path: { id: workflow.id }, query: { wait: 60 }, body: { params } },
    CONFIRMED,
  ]),
  "submit_run: until a fitting workflow has replayed": inBrowser(({ portalUrl }) => [
    { query: { wait: 60 }, body: { task: TASK, url: portalUrl } },
    CONFIRMED,
  ]),
};
