import { PgBoss } from "pg-boss";
import { contend } from "./contender.mjs";

const TUNING = {
  many: { batchSize: 1000, localConcurrency: 2, burstWhenBatchFull: true },
  latency: { batchSize: 1 },
};

const boss = new PgBoss({ connectionString: process.env.DATABASE_URL, useListenNotify: true });
await boss.start();
await boss.createQueue("noop", { notify: true });

/** `work` pauses after each job when its batches are of one, so this fetches without it. */
function workOneByOne(started) {
  let stopped = false;
  const working = (async () => {
    while (!stopped) {
      for (const job of await boss.fetch("noop")) {
        started(job.id);
        await boss.complete("noop", job.id);
      }
    }
  })();
  return () => {
    stopped = true;
    return working;
  };
}

await contend({
  add: (data) => boss.send("noop", data),
  addMany: (payloads) =>
    boss.insert(
      "noop",
      payloads.map((data) => ({ data })),
    ),
  async work(mode, started) {
    if (mode === "one") return workOneByOne(started);
    await boss.work("noop", TUNING[mode], async (jobs) => {
      for (const job of jobs) started(job.id);
    });
    return () => boss.stop();
  },
});
