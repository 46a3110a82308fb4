// Samples the memory of Legwork and of its Chromium while a batch keeps eight slots busy.

import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { startLegwork } from "../lib/legwork.mjs";
import { members, planOf, startPortal, teachLookup } from "../lib/lookups.mjs";
import { median, printTable, QUICK } from "../lib/measure.mjs";

const [SLOTS, ROWS] = [8, QUICK ? 60 : 400];
const SAMPLE_MS = 250;

/** The processes below `root`, but for Postgres. @type {(root: number) => number[]} */
function browserProcesses(root) {
  const lines = execFileSync("ps", ["-eo", "pid=,ppid=,comm="], { encoding: "utf8" }).trim().split("\n");
  const all = lines.map((line) => line.trim().split(/\s+/)).filter(([, , name]) => name !== "postgres");
  const below = (pid) => all.filter(([, parent]) => parent === pid).flatMap(([child]) => [child, ...below(child)]);
  return below(String(root)).map(Number);
}

/** Proportional set size, which counts a shared page once. @type {(pids: number[]) => Promise<number>} */
async function megabytesOf(pids) {
  // A renderer may have ended since it was listed.
  const reports = await Promise.all(pids.map((pid) => readFile(`/proc/${pid}/smaps_rollup`, "utf8").catch(() => "")));
  return Math.round(reports.reduce((sum, report) => sum + Number(report.match(/^Pss:\s+(\d+)/m)?.[1] ?? 0), 0) / 1024);
}

/** The median and the peak of Legwork's own memory, and of its sum with Chromium's. @param {string} origin */
async function measure(origin) {
  const legwork = await startLegwork();
  const lookUp = await teachLookup(legwork, origin);
  const batch = lookUp(members(ROWS), SLOTS);
  const [own, whole] = [[], []];
  while (!(await Promise.race([batch, sleep(SAMPLE_MS)]))) {
    own.push(await megabytesOf([legwork.pid]));
    whole.push(own.at(-1) + (await megabytesOf(browserProcesses(legwork.pid))));
  }
  if ((await batch).join() !== members(ROWS).map(planOf).join()) throw new Error("a row's result is wrong");
  await legwork.stop();
  return [own, whole].flatMap((samples) => [median(samples), Math.max(...samples)]);
}

const { origin, close } = await startPortal();
const lines = [];
for (const [name, binary] of [
  ["This build", process.env.LEGWORK_BINARY],
  ["Release 0.1.0", process.env.FIRST_RELEASE],
]) {
  process.env.LEGWORK_BINARY = binary;
  lines.push([name, ...(await measure(origin))]);
}
close();
printTable(`${SLOTS} busy slots, in MB`, ["", "Legwork", "Its peak", "With Chromium", "Its peak"], lines);
