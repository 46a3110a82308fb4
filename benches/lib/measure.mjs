// Timing and reporting, for every benchmark.

import { readFile } from "node:fs/promises";

export const QUICK = Boolean(process.env.QUICK);

/** @type {(values: number[], share: number) => number} */
export const quantile = (values, share) => values.toSorted((a, b) => a - b)[Math.round((values.length - 1) * share)];

/** @type {(values: number[]) => number} */
export const median = (values) => quantile(values, 0.5);

/** Milliseconds that `work` takes. @type {(work: () => Promise<unknown>) => Promise<number>} */
export async function timed(work) {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

/** The median, with the quartiles around it. @type {(values: number[]) => string} */
export const spread = (values) =>
  `${median(values).toFixed(1)} (${quantile(values, 0.25).toFixed(1)} to ${quantile(values, 0.75).toFixed(1)})`;

/** Prints a Markdown table. @type {(title: string, header: string[], rows: unknown[][]) => void} */
export function printTable(title, header, rows) {
  const lines = [header, header.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`);
  console.log(`\n${title}\n\n${lines.join("\n")}`);
}

/** A figure of a process, such as `VmRSS`. @type {(pid: number, field: string) => Promise<number>} */
export const megabytes = async (pid, field) =>
  Math.round(Number((await readFile(`/proc/${pid}/status`, "utf8")).match(`${field}:\\s+(\\d+)`)[1]) / 1024);

/** @type {(pid: number) => Promise<number>} */
export async function cpuMilliseconds(pid) {
  const [user, system] = (await readFile(`/proc/${pid}/stat`, "utf8")).split(" ").slice(13, 15);
  return (Number(user) + Number(system)) * 10;
}
