// Reads a table with three controls in each row. The first reading of each page warms up and is not counted.

import { once } from "node:events";
import { createServer } from "node:http";
import { median, printTable, QUICK, spread } from "../lib/measure.mjs";
import { legwork, peers } from "./peers.mjs";

const CONTROLS_PER_ROW = 3;
/** Rows, and how often to read them. */
const SIZES = QUICK
  ? [[200, 2]]
  : [
      [5, 15],
      [200, 9],
      [2000, 5],
    ];

/** @param {number} rows */
function table(rows) {
  const row = (/** @type {unknown} */ _, /** @type {number} */ number) =>
    `<tr><td><input type="checkbox" aria-label="Select order ${number}"></td>` +
    `<td><a href="/orders/${number}">Order ${number}</a></td><td>Customer ${number}</td><td><button>Delete</button></td></tr>`;
  const header = "<thead><tr><th>Pick</th><th>Order</th><th>Customer</th><th>Actions</th></tr></thead>";
  return `<!doctype html><title>Orders</title><h1>Orders</h1><table>${header}${Array.from({ length: rows }, row).join("")}</table>`;
}

const site = createServer((request, response) => {
  response.setHeader("content-type", "text/html").end(table(Number(request.url?.slice(1)) || 0));
}).listen(0, "127.0.0.1");
await once(site, "listening");
const { port } = /** @type {import("node:net").AddressInfo} */ (site.address());

for (const [rows, rounds] of SIZES) {
  const url = `http://127.0.0.1:${port}/${rows}`;
  const ours = await legwork(url, rounds + 1);
  if (ours.buttons !== rows) throw new Error(`Legwork saw ${ours.buttons} of ${rows} buttons`);
  /** @type {(name: string, readings: import("./peers.mjs").Readings) => unknown[]} */
  const line = (name, { times, buttons, length }) => {
    const ratio = median(times.slice(1)) / median(ours.times.slice(1));
    return [name, spread(times.slice(1)), `${ratio.toFixed(1)}x`, `${buttons} of ${rows}`, length];
  };
  const lines = [line("Legwork", ours)];
  for (const [name, read] of Object.entries(peers)) {
    const failed = (/** @type {Error} */ error) => [name, `did not run: ${error.message.split("\n")[0]}`, "", "", ""];
    lines.push(await read(url, rounds + 1).then((readings) => line(name, readings), failed));
  }
  const header = ["Reader", "Median ms (quartiles)", "Time over Legwork's", "Buttons seen", "Characters for the model"];
  printTable(`Perceiving ${rows * CONTROLS_PER_ROW} controls`, header, lines);
}
site.close();
site.closeAllConnections();
