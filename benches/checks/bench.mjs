// The same tasks on this build and on one without the checks, in turns. The server's count of requests is the judge.

import { text } from "node:stream/consumers";
import { startLegwork } from "../lib/legwork.mjs";
import { median, printTable, QUICK, spread, timed } from "../lib/measure.mjs";
import { serve } from "../lib/serve.mjs";

const ROUNDS = QUICK ? 3 : 21;
const WARM_UPS = 2;
const NAMES = ["Ann Lee", "Bo Chen", "Cy Diaz", "Di Evans", "Ed Fox"];

/** @type {(rows: number) => string} */
const customers = (rows) =>
  `<table><tr><th>Customer<th>Balance<th>Action${Array.from({ length: rows }, (_, row) => `<tr><td>K${7000 + row}<td>$${row}.50<td><button>Open</button>`).join("")}</table>`;
/** @type {(at: number) => string} */
const field = (at) => `<label>Guest ${at + 1} <input id=guest${at} name=guest></label>`;
/** @type {(caption: string, script: (at: number) => string) => string} */
const lines = (caption, script) =>
  NAMES.map(
    (_, at) =>
      `<p>${field(at)}<button id=go${at} onclick="${script(at)}">${caption} ${at + 1}</button><output id=out${at} role=status></output>`,
  ).join("");
/** @type {(at: number) => string} */
const post = (at) =>
  `fetch('/guests.json', {method: 'POST', body: JSON.stringify({guest: guest${at}.value})}).then((it) => it.json()).then(() => out${at}.textContent = 'Saved ' + guest${at}.value)`;

/** @type {Record<string, (turn: number) => string>} */
const PAGES = {
  "Writes by script, 15 controls": () => lines("Save", post) + customers(5),
  "Writes by script, 600 controls": () => lines("Save", post) + customers(590),
  "Forms that load a page": (at) =>
    `${at ? "<p role=status>Guest saved</p>" : ""}<form method=post action="?turn=${at + 1}">${field(at)}<button id=go${at}>Save</button></form>`,
};

let [shown, received] = ["", /** @type {string[]} */ ([])];
const site = await serve(async (request, url) => {
  if (request.method === "POST") received.push(await text(request));
  if (url.pathname === "/guests.json") return JSON.stringify({ ok: true, id: received.length });
  return `<!doctype html>${PAGES[shown](Number(url.searchParams.get("turn")))}`;
});
const servers = [await startLegwork()];
process.env.LEGWORK_BINARY = process.env.FIRST_RELEASE;
servers.push(await startLegwork());

const steps = NAMES.flatMap((value, at) => [
  { action_type: "type", target: `#guest${at}`, value },
  { action_type: "click", target: `#go${at}` },
]);
const table = [];
for (shown of Object.keys(PAGES)) {
  const contenders = [];
  for (const server of servers) {
    const workflow = await server.learn(await server.demonstrate("Enter the guests", `${site.origin}/`, steps));
    contenders.push({ server, workflow, times: /** @type {number[]} */ ([]) });
  }
  for (let round = -WARM_UPS; round < ROUNDS; round++) {
    for (const { server, workflow, times } of contenders) {
      const params = Object.fromEntries(workflow.parameters.map(({ name }, at) => [name, `${NAMES[at]}ton`]));
      let run;
      received = [];
      const time = await timed(
        async () => (run = await server.invoke(workflow, { params, screenshots: "on_failure" })),
      );
      if (run.status !== "succeeded" || received.filter((body) => body.includes("ton")).length !== NAMES.length)
        throw new Error(`${shown}: ${JSON.stringify(run.error)} ${received}`);
      if (round >= 0) times.push(time);
    }
  }
  const [checked, unchecked] = contenders.map(({ times }) => times);
  const added = (median(checked) - median(unchecked)) / steps.length;
  table.push([shown, spread(checked), spread(unchecked), added.toFixed(1)]);
}
printTable(
  `${steps.length} steps with ${NAMES.length} writes, in ms`,
  ["Page", "With the checks", "Without", "Added to a step"],
  table,
);
await Promise.all(servers.map((server) => server.stop()));
site.close();
