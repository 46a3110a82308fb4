// The commands that `run` describes, for a queue written in JavaScript.
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";

const ENQUEUE_BATCH = 10_000;
const LATENCY_PAUSE_MS = 20;

const payload = () => ({ run_id: randomUUID(), save: false });

/**
 * @param {object} queue
 * @param {(payload: object) => Promise<unknown>} queue.add
 * @param {(payloads: object[]) => Promise<unknown>} queue.addMany
 * @param {(mode: string, started: (id: string) => void) => Promise<() => Promise<unknown>>} queue.work
 *   starts a worker for `many`, `one` or `latency`, and gives the function that stops it
 */
export async function contend(queue) {
  const [command, count, slots] = process.argv.slice(2);
  const jobs = Number(count);
  const ids = [];
  const times = [];
  if (command === "enqueue") {
    for (let left = jobs; left > 0; left -= ENQUEUE_BATCH) {
      await queue.addMany(Array.from({ length: Math.min(left, ENQUEUE_BATCH) }, payload));
    }
  } else if (command === "work") {
    const enough = Promise.withResolvers();
    const began = performance.now();
    const stop = await queue.work(slots, (id) => {
      if (ids.length === jobs) return;
      times.push(performance.now() - began);
      if (ids.push(id) === jobs) enough.resolve();
    });
    await enough.promise;
    await stop();
  } else if (command === "latency") {
    let start;
    const stop = await queue.work("latency", () => start.resolve(performance.now()));
    while (times.length < jobs) {
      await sleep(LATENCY_PAUSE_MS);
      start = Promise.withResolvers();
      const sent = performance.now();
      await queue.add(payload());
      times.push((await start.promise) - sent);
    }
    await stop();
  }
  process.stdout.write(JSON.stringify({ ids, times }), () => process.exit(0));
}
