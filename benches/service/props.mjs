// The things that cases act on. Each call makes a new one, so that a write can be timed again and again.

import { randomUUID } from "node:crypto";
import { approval } from "../../tests/console/portal.mjs";
import { WORKFLOWS } from "../lib/legwork.mjs";
import { sql } from "../lib/store.mjs";

export const TASK = approval("CL-2043", "900.00")[0];
/** What the portal answers to `TASK`. */
export const CONFIRMED = { status: "succeeded", output: { confirmation: "PAY-75591" } };
export const CRON = "0 0 29 2 *";
export const RECORDING = JSON.stringify({
  title: "Look up 90210",
  steps: [
    { type: "navigate", url: "https://portal.example/" },
    { type: "change", selectors: [["#zip"]], value: "90210" },
    { type: "click", selectors: [["#search"]] },
  ],
});

export const newName = () => `w_${randomUUID().replace(/[^a-f]/g, "")}_${Date.now() % 1000}`;
export const newDefinition = () => ({
  name: newName(),
  actions: [{ action_type: "navigate", value: "https://portal.example/" }],
});

/** @type {(legwork: any, filled: any) => Record<string, Function>} */
export function props(legwork, { workflow, params, portalUrl }) {
  const { call } = legwork;
  const post = (path, body) => call("POST", path, body);
  const at = ({ id }, rest = "") => `${WORKFLOWS}/${id}${rest}`;

  /** Ends a queued run as if its worker had died. With a step at which it wrote, it needs review. */
  function fail(run, wroteAtStep = "NULL") {
    sql(
      legwork,
      `DELETE FROM job_queue WHERE job_id = :'id';
       UPDATE jobs SET status = 'failed', finished_at = now(), wrote_at_step = ${wroteAtStep} WHERE id = :'id'`,
      { id: run.job_id },
    );
    return run;
  }

  const make = {
    workflow: (fields = {}) => post(WORKFLOWS, { ...newDefinition(), ...fields }),
    editedWorkflow: async () => call("PATCH", at(await make.workflow()), { description: "Edited" }),
    approvedWorkflow: async () => post(at(await make.workflow({ scope: "org" }), "/approve")),
    listing: async () => post(at(await make.approvedWorkflow(), "/marketplace/publish")),
    /** One whose source has published a change since. */
    async fork() {
      const source = await make.listing();
      const fork = await post(`${WORKFLOWS}/marketplace/install/${source.id}`);
      await call("PATCH", at(source), { description: "Repaired" });
      await post(at(source, "/marketplace/publish"));
      return fork;
    },
    queuedRun: () => post(at(workflow, "/invoke"), { params }),
    waitingRun: () => legwork.submit({ task: "Find claim CL-2043", url: portalUrl, driver: "caller" }),
    importedRun: async () => JSON.parse((await legwork.send("POST", "/v1/runs/import", RECORDING)).bytes).items[0],
    failedRun: async (wroteAtStep) => fail(await make.queuedRun(), wroteAtStep),
    batch: () => post(at(workflow, "/batches"), [params]),
    cancelledBatch: async () => post(`/v1/batches/${(await make.batch()).id}/cancel`),
    /** Its one row has failed before it started. */
    async failedBatch() {
      const batch = await make.batch();
      const [row] = (await call("GET", `/v1/batches/${batch.id}/results`)).items;
      fail(await call("GET", `/v1/runs/${row.run_id}`));
      return batch;
    },
    file: async () => JSON.parse((await legwork.send("POST", "/v1/files?name=note.txt", "A note")).bytes),
    key: (fields = {}) => post("/v1/keys", { name: "timed", ...fields }),
    secret: () => call("PUT", `/v1/secrets/${newName()}`, { value: "hunter2", origins: ["https://portal.example"] }),
    pushedCode: () =>
      call("PUT", `/v1/secrets/${newName()}`, { kind: "pushed_code", origins: ["https://portal.example"] }),
    member: () => post("/v1/members", { name: "timed" }),
    login() {
      const id = randomUUID();
      sql(
        legwork,
        `INSERT INTO logins (id, organization_id, origin, refused_at)
         VALUES ('${id}', '${workflow.organization_id}', 'https://portal.example', now())`,
      );
      return { id };
    },
    schedule: () => post("/v1/schedules", { workflow_id: workflow.id, cron: CRON, params }),
    webhook: () => post("/v1/webhooks", { url: portalUrl, events: ["batch.paused"] }),
  };

  return {
    make,
    cancel: ({ id, run_id }) => post(`/v1/runs/${id ?? run_id}/cancel`),
    /** Deletes an item of the list at `path`. */
    discard: (path) => (item) => call("DELETE", `${path}/${item.id}`),
    /** A check that nothing is at `path` any more. */
    gone: (path) => async () => (await legwork.send("GET", path)).status === 404,
    /** A check that the list at `path` does not name this any more. */
    unlisted: (path, name) => async () => !JSON.stringify(await call("GET", path)).includes(name),
  };
}
