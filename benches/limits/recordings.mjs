// Recordings, imported and then learned.

import { WORKFLOWS } from "../lib/legwork.mjs";
import { list, sending, stream } from "./trial.mjs";

const IMPORT = "/v1/runs/import";

/** @type {(legwork: any, recording: object) => import("./trial.mjs").Attempt} */
function learning(legwork, recording) {
  const send = sending(legwork, IMPORT, recording);
  return async () => {
    const refusal = await send();
    if (refusal) return refusal;
    const [run] = (await legwork.call("GET", "/v1/runs?limit=1")).items;
    let job = await legwork.call("POST", `${WORKFLOWS}/synthesize-from-run/${run.id}?wait=60`, {});
    while (["queued", "running"].includes(job.status)) job = await legwork.call("GET", `/v1/jobs/${job.id}?wait=60`);
    return job.status === "succeeded" ? undefined : JSON.stringify(job.errors);
  };
}

/** @type {(comment: string, last_actions: object[]) => object} */
const events = (comment, last_actions) => ({ events: [{ comment, metadata: { last_actions } }] });

/** Ten steps, each on a page with a table of so many rows. @type {(url: string, rows: number) => object} */
function withPages(url, rows) {
  const nodes = list(rows, (n) => {
    const row = [`Customer K${n}`, `$${n}.50`];
    const cells = row.map((name, at) => ({ id: 3 * n + at, kind: "text", element: { role: "cell", name, row } }));
    const open = { id: 3 * n + 2, element: { role: "button", name: "Open", row } };
    return [...cells, open].map((node) => ({ ...node, row_id: 1e6 + n }));
  }).flat();
  const steps = list(10, (n) => {
    const { id, element } = nodes[3 * n + 2];
    const before = { url, nodes: nodes.slice(0, nodes.length - 3 * n) };
    return { action: { action_type: "click", target: "button", elements: [element] }, node: id, before };
  });
  return { legwork_recording: 1, task: "Open Customer K3", steps };
}

/** @type {import("./trial.mjs").Case[]} */
export const RECORDINGS = [
  {
    what: "Actions of a recording, imported and learned",
    sizes: [20, 200, 2000, 2001, 500_000],
    names: /(2000|5000) actions/,
    prepare(legwork, size) {
      const step = (n) =>
        n % 4
          ? { action_type: "click", target: `#tab-${n % 7}` }
          : { action_type: "type", target: `#f${n}`, value: `Zq${n}` };
      const task = list(Math.min(size, 2000) / 4, (n) => `F${4 * n}: Zq${4 * n}`).join(" ");
      return learning(legwork, events(`Fill in ${task}`, list(size, step)));
    },
  },
  {
    what: "Rows on each of a recording's ten pages, imported and learned",
    sizes: [200, 2000, 15_000, 20_000, 100_000],
    names: /64 MiB/,
    prepare: (legwork, size) => learning(legwork, withPages(legwork.site, size)),
  },
  {
    what: "An endless recording",
    names: /64 MiB/,
    prepare: (legwork) => sending(legwork, IMPORT, stream(2 ** 40)),
  },
  {
    what: "A recording of 30 million numbers",
    names: /limit is \d+/,
    prepare: (legwork) => sending(legwork, IMPORT, `{"steps": [${"0,".repeat(30e6)}0]}`),
  },
  {
    what: "A recording of 1.4 million empty elements",
    names: /limit is \d+/,
    prepare: (legwork) =>
      sending(legwork, IMPORT, {
        legwork_recording: 1,
        steps: [{ action: { action_type: "back" }, before: { nodes: list(1.4e6, () => ({})) } }],
      }),
  },
  {
    what: "Selenium loops that unroll to 10^12 steps",
    names: /5000 steps/,
    prepare(legwork) {
      const [open, close] = [{ command: "times", target: "1000" }, { command: "end" }].map((it) => list(4, () => it));
      const commands = [...open, { command: "click", target: "id=a" }, ...close];
      return sending(legwork, IMPORT, { tests: [{ name: "Loops", commands }] });
    },
  },
  {
    what: "A task of 9,000 equal words that 2,000 steps type",
    names: /limit is \d+/,
    prepare: (legwork) =>
      learning(
        legwork,
        events(
          "x ".repeat(9000),
          list(2000, (n) => ({ action_type: "type", target: `#f${n}`, value: "x x" })),
        ),
      ),
  },
  {
    what: "200 selectors of 20,000 characters, learned",
    names: /limit is \d+/,
    prepare(legwork) {
      const words = (n) => list(2500, (at) => `W${(n + at) % 3000}`).join(" ");
      return learning(
        legwork,
        events(
          words(0),
          list(200, (n) => ({ action_type: "click", target: `text/${words(n)}` })),
        ),
      );
    },
  },
  {
    what: "200 typed values of 100,000 characters, learned",
    names: /limit is \d+/,
    prepare(legwork) {
      const words = (n, length) => list(length, (at) => `W${(n + at) % 3000}`).join(" ");
      const actions = list(200, (n) => ({ action_type: "type", target: `#f${n}`, value: words(n, 16_000) }));
      return learning(legwork, events(words(0, 2500), actions));
    },
  },
];
