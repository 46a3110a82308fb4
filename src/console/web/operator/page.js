// Queues and workers, failed jobs, and the stores.

import { get, post } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { duration, label } from "../lib/format.js";
import { live } from "../lib/live.js";
import { button } from "../ui/buttons.js";
import { changed } from "../ui/dialogs.js";
import { badge, card, figures, pageHead } from "../ui/parts.js";
import { table } from "../ui/table.js";
import { failuresCard } from "./failures.js";
import { storesCard } from "./stores.js";

/** @type {(queue: Queue) => Child} */
function pauseButton({ kind, paused }) {
  const verb = paused ? "resume" : "pause";
  const toggle = button(
    label(verb),
    () => changed(post(`/v1/queues/${kind}/${verb}`), `${label(kind)}: ${verb}d.`),
    "small",
  );
  return Object.assign(toggle, { ariaLabel: `${label(verb)} ${label(kind)}` });
}

/** @type {Column<Queue>[]} */
const COLUMNS = [
  ["Queue", (queue) => h("strong", {}, label(queue.kind))],
  ["State", (queue) => badge(queue.paused ? "paused" : queue.workers ? "active" : "no_workers")],
  ["Depth", (queue) => queue.depth, "number"],
  ["Oldest wait", (queue) => (queue.depth ? duration(queue.oldest_wait_seconds) : "–"), "number"],
  ["Delayed", (queue) => queue.delayed, "number"],
  ["Failed", (queue) => queue.failed, "number"],
  ["Workers", (queue) => queue.workers, "number"],
  ["Slots in use", (queue) => `${queue.running} of ${queue.slots}`, "number"],
  ["", pauseButton, "number"],
];

/** @type {(queues: Page<Queue>) => Child} */
function overview({ items }) {
  /** @type {(name: "depth" | "running" | "failed") => number} */
  const sum = (name) => items.reduce((total, queue) => total + queue[name], 0);
  const wait = Math.max(0, ...items.map((queue) => queue.oldest_wait_seconds));
  return [
    figures([
      ["Waiting", sum("depth")],
      ["Oldest wait", wait ? duration(wait) : "–"],
      ["Running", sum("running")],
      ["Failed", sum("failed")],
    ]),
    card("Queues and workers", table("Queues", COLUMNS, items), {
      about: "A worker is a live process; its slots are the jobs that it can run at once.",
    }),
  ];
}

/** @param {Visit} visit */
export async function operatorPage({ signal }) {
  const parts = await Promise.all([live(signal, () => get("/v1/queues"), overview), failuresCard(signal)]);
  return [
    pageHead("Operator", { about: "The jobs and stores of every organization on this server." }),
    parts,
    storesCard(),
  ];
}
