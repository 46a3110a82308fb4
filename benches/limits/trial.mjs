// One input on a fresh process of the server, so that the peak of memory is its own.

import { execFileSync } from "node:child_process";
import { request } from "node:http";
import { Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { startLegwork, WORKFLOWS } from "../lib/legwork.mjs";
import { cpuMilliseconds, megabytes } from "../lib/measure.mjs";

export const MEMORY_CAP_MIB = 2048;
export const TIME_CAP_SECONDS = 120;
/** What a process may take, without Chromium. */
export const MEMORY_GOAL_MB = 1024;
export const MIB = 1 << 20;

/**
 * @typedef {Awaited<ReturnType<typeof startLegwork>> & {site: string}} Legwork
 * @typedef {() => Promise<string | undefined>} Attempt What is measured. Gives the refusal, if there is one.
 * @typedef {object} Case
 * @property {string} what
 * @property {RegExp} [names] What a refusal must say. Without it, the input must be accepted.
 * @property {number[]} [sizes] The usual size, ten times it, the limit, just past it, and far past it.
 * @property {boolean} [browses] Its runs are carried out; any other case's stay queued.
 * @property {Record<string, string>} [settings]
 * @property {(legwork: Legwork, size: number) => Attempt | Promise<Attempt>} prepare
 */

/** @type {<T>(length: number, item: (index: number) => T) => T[]} */
export const list = (length, item) => Array.from({ length }, (_, index) => item(index));

/** So many bytes, of a length that is not announced. @type {(bytes: number) => Readable} */
export function stream(bytes) {
  const block = Buffer.alloc(MIB, " ");
  function* blocks() {
    for (let left = bytes; left > 0; left -= MIB) yield block.subarray(0, Math.min(left, MIB));
  }
  return Readable.from(blocks());
}

/** @type {(legwork: Legwork, path: string, body?: Readable | Buffer | string | object) => Attempt} */
export function sending({ url, token }, path, body) {
  const isRaw = typeof body !== "object" || body instanceof Buffer || body instanceof Readable;
  const payload = isRaw ? body : JSON.stringify(body);
  const accept = "application/json, text/event-stream";
  const headers = { authorization: `Bearer ${token}`, "content-type": "application/json", accept };
  return async () => {
    const sent = request(url + path, { method: body === undefined ? "GET" : "POST", headers });
    const answered = new Promise((resolve, reject) => sent.on("response", resolve).on("error", reject));
    if (payload instanceof Readable) payload.pipe(sent);
    else sent.end(payload);
    const response = await answered;
    const text = Buffer.concat(await response.toArray()).toString("utf8", 0, 2000);
    sent.destroy();
    if (response.statusCode >= 500) throw new Error(`${response.statusCode} ${text}`);
    return response.statusCode >= 400 ? text : undefined;
  };
}

/** A workflow under a new name. @type {(legwork: Legwork, fields: object) => object} */
export const workflow = ({ site }, fields) => ({
  name: `w_${crypto.randomUUID().slice(0, 8)}`,
  actions: [{ action_type: "navigate", value: site }],
  ...fields,
});

/** Saves one, and gives its path. @type {(legwork: Legwork, fields: object) => Promise<string>} */
export const saved = async (legwork, fields) =>
  `${WORKFLOWS}/${(await legwork.call("POST", WORKFLOWS, workflow(legwork, fields))).id}`;

/**
 * @param {Case} tried
 * @param {number} size
 * @param {{folder: string, site: string}} place
 * @param {number} atOnce How many copies of the input are sent together.
 * @returns {Promise<{figures?: string, refusal?: string, fault?: string}>}
 */
export async function trial({ prepare, settings, browses }, size, { folder, site }, atOnce) {
  const quiet = { LEGWORK_EMBEDDING_MODEL: "none", LEGWORK_LOG: "error", LEGWORK_QUEUED_RUN_LIMIT: "10000000" };
  const legwork = { ...(await startLegwork({ ...quiet, ...settings }, folder)), site };
  const { pid } = legwork;
  const finished = new AbortController();
  try {
    // Postgres has started, and is not capped. Each process of Chromium is.
    execFileSync("prlimit", [`--pid=${pid}`, `--data=${MEMORY_CAP_MIB * MIB}`, "--core=0"]);
    if (!browses) await legwork.call("POST", "/v1/queues/agent_run/pause");
    const attempts = [];
    while (attempts.length < atOnce) attempts.push(await prepare(legwork, size));
    const attempt = async () => (await Promise.all(attempts.map((send) => send()))).find(Boolean);
    const [began, cpu] = [performance.now(), await cpuMilliseconds(pid)];
    const tooLate = sleep(TIME_CAP_SECONDS * 1000, null, { signal: finished.signal }).then(() => {
      process.kill(pid, "SIGKILL");
      throw new Error(`no answer within ${TIME_CAP_SECONDS} s`);
    });
    const refusal = await Promise.race([attempt(), tooLate]);
    const took = (performance.now() - began).toFixed(0);
    const peak = await megabytes(pid, "VmHWM");
    const figures = `${took} ms (${(await cpuMilliseconds(pid)) - cpu}), ${peak} MB`;
    await legwork.call("GET", "/readyz");
    return { figures, refusal, fault: peak > MEMORY_GOAL_MB ? `it took ${peak} MB` : undefined };
  } catch (error) {
    return { fault: error.message.slice(0, 300) };
  } finally {
    finished.abort();
    await legwork.stop();
  }
}
