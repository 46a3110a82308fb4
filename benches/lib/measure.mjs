// Timing and reporting, for every benchmark.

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
