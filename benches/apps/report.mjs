// Prints the results, and keeps those of an application's first run.

import { mkdir, readFile, writeFile } from "node:fs/promises";
import { median, printTable } from "../lib/measure.mjs";
import { VERDICTS } from "./judge.mjs";

/**
 * @typedef {import("./judge.mjs").Result} Result
 * @typedef {Record<string, Result[]>} Results By task.
 * @typedef {{name: string, kind: "tasks" | "redesign", about: string, own: Results, peer?: Results, leaks?: number}} Line
 */

const FIRST_SIGHT = new URL("first-sight/", import.meta.url);

const all = (results) => Object.values(results ?? {}).flat();
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
const brief = (text) => text.replace(/\s+/g, " ").slice(0, 400);

/** @type {(results: Result[]) => Record<string, number>} */
const count = (results) =>
  Object.fromEntries(VERDICTS.map((verdict) => [verdict, results.filter((one) => one.verdict === verdict).length]));

/** @type {(counts: Record<string, number>[]) => string} */
function score(counts) {
  const [right, wrong] = ["right", "wrong"].map((verdict) => sum(counts.map((one) => one[verdict])));
  return counts.length > 0 ? `${right} of ${sum(counts.flatMap(Object.values))}, ${wrong} wrong` : "";
}

/** @type {(title: string, results: Result[], notes?: any) => void} */
export function printTask(title, results, { workflow, leaks = [], untaught } = {}) {
  const counts = Object.entries(count(results)).flatMap(([verdict, n]) => (n > 0 ? [`${n} ${verdict}`] : []));
  const parameters = workflow ? ` (${workflow.parameters.map(({ name }) => name).join(", ")})` : "";
  console.log(`${title}${parameters}: ${counts.join(", ")}`);
  if (untaught) console.log(`    untaught: ${brief(untaught)}`);
  if (leaks.length > 0) console.log(`    leaks: ${leaks.join(", ")}`);
  for (const { verdict, values, why } of results)
    if (verdict !== "right" && why) console.log(`    ${verdict} ${JSON.stringify(values)}: ${brief(why)}`);
}

const firstSightOf = (name) => readFile(new URL(`${name}.json`, FIRST_SIGHT), "utf8").then(JSON.parse, () => ({}));

/** Tasks that were not run keep their counts. @type {(line: Line, isSeenBefore: boolean) => Promise<void>} */
export async function recordFirstSight({ name, kind, own }, isSeenBefore) {
  const kept = await firstSightOf(name);
  const counts = Object.fromEntries(Object.entries(own).map(([task, results]) => [task, count(results)]));
  const next = { ...kept, seen_before: isSeenBefore, [kind]: { ...kept[kind], ...counts } };
  await mkdir(FIRST_SIGHT, { recursive: true });
  await writeFile(new URL(`${name}.json`, FIRST_SIGHT), `${JSON.stringify(next, null, 2)}\n`);
}

function notFound(results) {
  const missing = results.filter(({ isMissing }) => isMissing);
  const seconds = missing.filter(({ outcome }) => outcome === "not_found").map((one) => one.seconds);
  return `${seconds.length} of ${missing.length}${seconds.length > 0 ? `, ${median(seconds).toFixed(1)} s` : ""}`;
}

/** @param {Line[]} lines */
export async function printSummary(lines) {
  const summaries = await Promise.all(
    lines.map(async ({ name, kind, about, own, peer = {}, leaks }) => {
      const first = await firstSightOf(name);
      return {
        title: kind === "redesign" ? `${name}, redesign: ${about}` : `${name}: ${about}`,
        own: all(own),
        first: first.seen_before ? [] : Object.keys(own).flatMap((task) => first[kind]?.[task] ?? []),
        isSeenBefore: first.seen_before,
        peer: Object.values(peer).map(count),
        beside: Object.keys(peer).map((task) => count(own[task])),
        leaks: leaks ?? [],
      };
    }),
  );
  const fields = ["own", "first", "peer", "beside", "leaks"];
  const total = Object.fromEntries(fields.map((field) => [field, summaries.flatMap((one) => one[field])]));
  const rows = [...summaries, { title: "All", ...total }].map((one) => [
    one.title,
    ...Object.values(count(one.own)),
    one.isSeenBefore ? "seen before" : score(one.first),
    notFound(one.own),
    sum([one.leaks].flat()),
    score(one.peer),
    score(one.beside),
  ]);
  const verdicts = VERDICTS.map((verdict) => verdict[0].toUpperCase() + verdict.slice(1));
  const others = ["At first sight", "Missing records `not_found`", "Leaks", "Playwright", "Legwork, same tasks"];
  printTable("Real applications: taught once, replayed on other values", ["Application", ...verdicts, ...others], rows);
}
