// The summary: each interface's medians, and its slowest calls.

import { median, printTable, quantile } from "../lib/measure.mjs";
import { described } from "../lib/store.mjs";

/** @typedef {{client: string, name: string, store: string, times: number[]}} Timing */

const SLOWEST = process.env.ALL ? Infinity : 10;

/** @type {(timings: Timing[], size: import("../lib/store.mjs").Size) => void} */
export function report(timings, size) {
  const shown = (took) => took.toFixed(1);
  const summary = [];
  for (const client of new Set(timings.map((timing) => timing.client))) {
    const calls = new Map();
    for (const { name, store, times } of timings.filter((timing) => timing.client === client)) {
      calls.set(name, { name, small: Number.NaN, large: Number.NaN, ...calls.get(name), [store]: median(times) });
    }
    const slowest = [...calls.values()].sort((a, b) => b.large - a.large);
    const rows = slowest.slice(0, SLOWEST).map(({ name, small, large }) => [name, shown(small), shown(large)]);
    printTable(`${client}: the slowest, in ms`, ["Call", "Small store", "Large store"], rows);
    const [small, large] = ["small", "large"].map((store) => slowest.map((call) => call[store]));
    const figures = [median(small), median(large), quantile(large, 0.9)].map(shown);
    summary.push([client, calls.size, ...figures, large.filter((took) => took < 20).length]);
  }
  printTable(
    `Every interface, in ms. The large store has ${described(size)}.`,
    ["Interface", "Cases", "Median, small", "Median, large", "90th percentile, large", "Cases under 20 ms, large"],
    summary,
  );
}
