// Uses the installed TypeScript SDK as a program would. It is type-checked before it runs.

import { type CallerAction, connect, LegworkError, type Run } from "legwork-client";

declare const process: { env: Record<string, string> };
const { LEGWORK_URL, LEGWORK_TOKEN, PORTAL } = process.env;
const legwork = connect(LEGWORK_URL, LEGWORK_TOKEN);
const wait = { wait: 60 };

function same(actual: unknown, expected: unknown) {
  const [got, wanted] = [JSON.stringify(actual), JSON.stringify(expected)];
  if (got !== wanted) throw new Error(`${got} is not ${wanted}`);
}

async function settled(run: Run): Promise<Run> {
  if (run.status !== "queued" && run.status !== "running") return run;
  return settled(await legwork.getRun({ path: { run_id: run.id }, query: wait }));
}

// There is no model, and no workflow fits yet.
const early = await settled(await legwork.submitRun({ body: { task: "Look up customer C-33", url: PORTAL } }));
const failedJob = { job_id: String(early.job_id) };
same((await legwork.getJob({ path: failedJob, query: wait })).status, "failed");

const lesson = await legwork.submitRun({ body: { task: "Look up customer C-11", url: PORTAL, driver: "caller" } });
const path = { run_id: (await settled(lesson)).id };
const actions: CallerAction[] = [
  { action_type: "type", target: "#customer", value: "C-11" },
  { action_type: "click", target: "button" },
  { action_type: "extract", target: "#balance", value: "balance" },
  { action_type: "finish" },
];
for (const body of actions) await legwork.act({ path, body });
same((await legwork.getRun({ path })).output.balance, "110.00");

let lastEvent: unknown;
for await (const event of (await legwork.followRun({ path })).stream) lastEvent = event;
same((lastEvent as Run).status, "succeeded");

const job = await legwork.synthesizeWorkflow({ path, query: wait, body: { save: true } });
const id = (job.result as { workflow_id: string }).workflow_id;
const { parameters } = await legwork.getWorkflow({ path: { id } });
const name = String(parameters?.[0].name);
const replay = await legwork.invokeWorkflow({ path: { id }, body: { params: { [name]: "C-22" } } });
same("status" in replay && (await settled(replay)).output.balance, "220.00");

same((await legwork.retryJob({ path: failedJob, query: wait })).status, "succeeded");
same((await legwork.getRun({ path: { run_id: early.id } })).output.balance, "330.00");

const stored = await legwork.uploadFile({ body: new Blob([new Uint8Array([255, 0])]), query: { name: "bytes" } });
same([...new Uint8Array(await (await legwork.getFile({ path: { file_id: stored.id } })).arrayBuffer())], [255, 0]);

const error = await legwork.invokeWorkflow({ path: { id } }).catch((error: unknown) => error);
same(error instanceof LegworkError && [error.problem.status, error.problem.field], [422, `params.${name}`]);

// @ts-expect-error: an enum takes its own names only.
const refused = await legwork.listRuns({ query: { status: "done" } }).catch((error: unknown) => error);
same(refused instanceof LegworkError && refused.problem.code, "invalid_parameter");
