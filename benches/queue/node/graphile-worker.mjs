import { Logger, makeWorkerUtils, run } from "graphile-worker";
import { contend } from "./contender.mjs";

const shared = { connectionString: process.env.DATABASE_URL, logger: new Logger(() => () => {}) };
// `many` has the batching of graphile-worker's own performance test.
const TUNING = {
  many: { concurrentJobs: 24, localQueue: { size: 500 }, completeJobBatchDelay: 0, failJobBatchDelay: 0 },
  one: { concurrentJobs: 1 },
  latency: { concurrentJobs: 1 },
};

const utils = await makeWorkerUtils(shared);
await contend({
  add: (payload) => utils.addJob("noop", payload),
  addMany: (payloads) => utils.addJobs(payloads.map((payload) => ({ identifier: "noop", payload }))),
  async work(mode, started) {
    const taskList = { noop: (_, { job }) => started(job.id) };
    const runner = await run({ ...shared, taskList, preset: { worker: TUNING[mode] } });
    return () => runner.stop();
  },
});
