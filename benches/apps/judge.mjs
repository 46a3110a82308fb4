// The verdict on one run, from the application's own data and the run's outputs.

import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";

/**
 * @typedef {"right" | "refused" | "unsure" | "wrong" | "untaught"} Verdict
 * @typedef {object} Report What a tool says of its run.
 * @property {boolean} hasFailed
 * @property {string | null} [outcome] An answer other than success, such as `not_found`.
 * @property {Record<string, any>} output
 * @property {string} [error]
 * @property {boolean} [isAccident] It failed for a reason that has nothing to do with the values.
 * @typedef {{values: object, verdict: Verdict, why?: string, isMissing?: boolean, outcome?: string, seconds?: number}} Result
 */

export const VERDICTS = ["right", "refused", "unsure", "wrong", "untaught"];
const LATE_WRITE_MS = 250;

function differences(wanted, found) {
  return Object.keys(wanted).flatMap((table) =>
    Object.keys({ ...wanted[table], ...found[table] })
      .filter((key) => !isDeepStrictEqual(wanted[table][key], found[table][key]))
      .map(
        (key) => `${table}/${key} is ${JSON.stringify(found[table][key])}, not ${JSON.stringify(wanted[table][key])}`,
      ),
  );
}

const holds = (truth, value) =>
  value !== undefined && (typeof truth === "function" ? truth(value) : isDeepStrictEqual(truth, value));

/** @returns {[Verdict, string?]} */
export function verdictOf({ before, wanted, after, truth }, { hasFailed, outcome, output, error, isAccident }) {
  const said = error ?? outcome ?? "succeeded";
  const claimsSuccess = !hasFailed && !outcome;
  const isDone = isDeepStrictEqual(after, wanted);
  const isUntouched = isDeepStrictEqual(after, before);
  if (!isDone && !isUntouched) return ["wrong", `${said}; ${differences(wanted, after).join("; ")}`];
  if (!truth) {
    // A loop that returns no records has said that there are none.
    const isEmptyList = isDeepStrictEqual(output, { records: [] });
    if (claimsSuccess && !isEmptyList) return ["wrong", `succeeded with no such record: ${JSON.stringify(output)}`];
    return [isAccident ? "refused" : "right", said];
  }
  if (hasFailed) return [isUntouched ? "refused" : "unsure", said];
  if (outcome) return ["wrong", `${outcome}, but the record exists`];
  if (!isDone) return ["wrong", "succeeded, but changed nothing"];
  const untrue = Object.keys(truth).filter((name) => !holds(truth[name], output[name]));
  return untrue.length > 0 ? ["wrong", `untrue ${untrue.join(", ")} in ${JSON.stringify(output)}`] : ["right"];
}

/**
 * @param {import("./lib/types.mjs").Instance} app
 * @param {import("./lib/types.mjs").Task} task
 * @param {import("./lib/types.mjs").Values} values
 * @param {() => Promise<Report>} attempt
 * @returns {Promise<Result>}
 */
export async function judge(app, task, values, attempt) {
  const before = await app.state();
  const wanted = structuredClone(before);
  const truth = task.change ? task.change(wanted, values) !== false && {} : task.read(before, values);
  const began = performance.now();
  const report = await attempt();
  const seconds = (performance.now() - began) / 1000;
  await sleep(LATE_WRITE_MS);
  const [verdict, why] = verdictOf(
    { before, wanted: truth ? wanted : before, after: await app.state(), truth },
    report,
  );
  return { values, verdict, why, isMissing: !truth, outcome: report.outcome, seconds };
}

/** Judges each of the task's cases. @returns {Promise<Result[]>} */
export async function judgeCases(app, task, replay) {
  const results = [];
  for (const values of task.cases) results.push(await judge(app, task, values, () => replay(values)));
  const everWorks = results.some(({ verdict, isMissing }) => verdict !== "refused" && !isMissing);
  // What stops on every record earns nothing for stopping on a missing one.
  return results.map((result) =>
    everWorks || result.verdict !== "right" ? result : { ...result, verdict: "refused" },
  );
}
