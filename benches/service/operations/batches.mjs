// Cases for the operations on batches and schedules. `load.mjs` cancels and resumes a large batch.

import { pageWith } from "../cases.mjs";
import { CONFIRMED, CRON } from "../props.mjs";

const SCHEDULES = "/v1/schedules";
const of = (batch) => ({ path: { batch_id: batch.id } });

/** A case about a schedule, which is deleted afterwards. */
const scheduled = (request, expected) => async (scene) => {
  const schedule = await scene.make.schedule();
  const cleanUp = () => scene.discard(SCHEDULES)(schedule);
  return [request({ schedule_id: schedule.id }), expected(schedule), cleanUp];
};

/** @type {Record<string, import("../cases.mjs").Case>} */
export default {
  create_batch: ({ workflow, params }) => [
    { path: { id: workflow.id }, body: JSON.stringify(Array(10).fill(params)) },
    { total: 10, failed: 0 },
  ],
  list_batches: () => [{}, { items: (items) => items.length > 1 }],
  "list_batches: with the large one": ({ largeBatch, size }) => [
    { query: { cursor: `${largeBatch.id.slice(0, 14)}ffff-ffff-ffffffffffff` } },
    pageWith("succeeded", size.runs),
  ],
  get_batch: ({ largeBatch, size }) => [of(largeBatch), { total: size.runs, succeeded: size.runs, cancelled: 0 }],
  get_batch_results: ({ largeBatch }) => [
    { ...of(largeBatch), query: { limit: 100 } },
    { items: { length: 100, 99: CONFIRMED }, next_cursor: "100" },
  ],
  "get_batch_results: every row": ({ largeBatch, size }) => [of(largeBatch), { items: { length: size.runs } }],
  "get_batch_results: every row, as CSV": ({ largeBatch, size }) => [
    { ...of(largeBatch), query: { format: "csv" } },
    (csv) => csv.split("PAY-75591").length === size.runs + 1,
  ],
  cancel_batch: async ({ make }) => [of(await make.batch()), { status: "cancelled", cancelled: 1 }],
  retry_batch: async ({ make }) => [
    { ...of(await make.failedBatch()), body: {} },
    { status: "running", retried: 1 },
  ],
  resume_batch: async ({ make }) => [of(await make.cancelledBatch()), { status: "running", retried: 1 }],

  create_schedule: ({ workflow, params, discard }) => [
    { body: { workflow_id: workflow.id, cron: CRON, params } },
    { next_run_at: /-02-29T/ },
    discard(SCHEDULES),
  ],
  list_schedules: scheduled(
    () => ({}),
    ({ id }) => pageWith("id", id),
  ),
  get_schedule: scheduled(
    (path) => ({ path }),
    ({ id }) => ({ id }),
  ),
  update_schedule: scheduled(
    (path) => ({ path, body: { enabled: false } }),
    () => ({ next_run_at: null }),
  ),
  async delete_schedule({ make, gone }) {
    const { id } = await make.schedule();
    return [{ path: { schedule_id: id } }, gone(`${SCHEDULES}/${id}`)];
  },
};
