// Times the whole synthesis request: the queue, reading and decrypting the run's pages, and synthesis itself.
// A run of one step shows how much of that is fixed.

import { once } from "node:events";
import { createServer } from "node:http";
import { startLegwork, WORKFLOWS } from "../lib/legwork.mjs";
import { median, printTable, QUICK, spread, timed } from "../lib/measure.mjs";

/** How many runs, and of how many steps. */
const SIZES = [[1, 1], [1, 50], [3, 50], ...(QUICK ? [] : [[1, 500]])];
const REPEATS = QUICK ? 3 : 15;
const FIELDS = ["Name", "City", "Reference", "Notes"];

// Each page of a long form has four fields, a button, and a table of ten other customers.
const site = createServer((request, response) => {
  const page = Number(new URL(request.url ?? "", "http://site").searchParams.get("page"));
  const fields = FIELDS.map((label) => `<p><label>${label} <input id=${label}></label>`);
  const rows = Array.from(
    { length: 10 },
    (_, row) => `<tr><td>Customer K${page}${row}<td>$${row}.50<td><button>Open</button>`,
  );
  response.setHeader("content-type", "text/html");
  response.end(`<form>${fields.join("")}<button id=next name=page value=${page + 1}>Next</button></form>
    <table><tr><th>Customer<th>Balance<th>Action${rows.join("")}</table>`);
});
await once(site.listen(0, "127.0.0.1"), "listening");
const url = `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (site.address()).port}/`;
const legwork = await startLegwork();

/** Fills in the form, with values that start with `mark`. @type {(length: number, mark: string) => Promise<{id: string}>} */
async function demonstrate(length, mark) {
  const actions = Array.from({ length }, (_, step) =>
    step % 5 === 4
      ? { action_type: "click", target: "#next" }
      : { action_type: "type", target: `#${FIELDS[step % 5]}`, value: `${mark}${1000 + step}` },
  );
  const typed = actions.filter((action) => action.value);
  const task = `Fill in ${typed.map(({ target, value }) => `${target.slice(1)}: ${value}`).join(" ")}`;
  let run = await legwork.submit({ task, url, driver: "caller", max_steps: length + 2, screenshots: "on_failure" });
  for (const action of [...actions, { action_type: "finish" }]) run = await legwork.act(run, action);
  return run;
}

const rows = [];
let fixed = 0;
for (const [count, length] of SIZES) {
  const ids = [];
  for (const mark of ["Zqa", "Zqb", "Zqc"].slice(0, count)) ids.push((await demonstrate(length, mark)).id);
  const [path, body] = [`${WORKFLOWS}/synthesize-from-run/${ids[0]}?wait=60`, { other_run_ids: ids.slice(1) }];
  const times = [];
  for (let repeat = 0; repeat < REPEATS; repeat++) {
    let job;
    times.push(await timed(async () => (job = await legwork.call("POST", path, body))));
    const values = length - Math.floor(length / 5);
    const isRight = job.result?.parameters.length === values && !JSON.stringify(job.result).includes("Zq");
    if (!isRight) throw new Error(`wrong proposal for ${length} steps: ${JSON.stringify(job).slice(0, 500)}`);
  }
  fixed ||= median(times);
  rows.push([count, length, spread(times), (median(times) - fixed).toFixed(1)]);
}
printTable("Synthesis with no model", ["Runs", "Steps", "Request to result, ms", "Beyond one step, ms"], rows);
await legwork.stop();
site.close();
