// All that needs a person, grouped by cause.

import { call, get, post } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { when } from "../lib/format.js";
import { live } from "../lib/live.js";
import { button, link } from "../ui/buttons.js";
import { changed, confirmButton } from "../ui/dialogs.js";
import { actions, card, empty, muted, pageHead } from "../ui/parts.js";

const RUNS_LINKED = 12;

/** @type {(title: string, path: string) => Child} */
const open = (title, path) => link(title, path, "button");

/** One verdict settles every run that got this answer, now and later. @param {InboxItem} item */
function verdicts({ id, count }) {
  /** @type {(outcome: string) => () => Promise<void>} */
  const settle = (outcome) => () =>
    changed(post(`/v1/runs/${id}/resolve`, { outcome, remember: true }), "The workflow now knows this answer.");
  const reach = `${count === 1 ? "This run" : `All ${count}`}, and every later run that gets this answer,`;
  return [
    confirmButton("It means saved", "Was it saved?", `${reach} will count as saved.`, settle("succeeded")),
    confirmButton("It means refused", "Was it refused?", `${reach} will count as refused.`, settle("failed")),
  ];
}

/** What can be done about each kind. @type {Record<string, (item: InboxItem) => Child>} */
const REMEDIES = {
  unknown_answer: verdicts,
  write_held: ({ workflow_id }) => open("Open the workflow", `/workflows/${workflow_id}`),
  login_refused: ({ id }) => [
    open("Open Secrets", "/settings/secrets"),
    button("Try it again", () => changed(call("DELETE", `/v1/logins/${id}`), "The next run signs in afresh.")),
  ],
  batch_paused: ({ id }) => [
    open("Open the batch", `/batches/${id}`),
    button("Resume", () => changed(post(`/v1/batches/${id}/resume`), "The batch goes on.")),
  ],
  schedule_failed: () => open("Open Schedules", "/settings/schedules"),
  webhook_failing: () => open("Open Webhooks", "/settings/webhooks"),
  update_available: ({ id }) => open("Review the update", `/workflows/${id}/sharing`),
  approval_wanted: ({ id }) => open("Review it", `/workflows/${id}`),
};

/** @param {InboxItem} item */
function itemCard(item) {
  const answers = item.answer && [
    h("div", {}, h("h3", {}, "When it was taught"), h("p", {}, item.demonstrated_answer ?? "No answer was noted.")),
    h("div", {}, h("h3", {}, "This time"), h("p", {}, item.answer)),
  ];
  const runs = item.run_ids.slice(0, RUNS_LINKED).map((id, index) => link(`Run ${index + 1}`, `/runs/${id}`));
  const content = [
    h("p", {}, item.advice),
    answers && h("div", "comparison", answers),
    runs.length > 0 && actions(runs, item.count > runs.length && muted(`and ${item.count - runs.length} more`)),
    actions(REMEDIES[item.kind]?.(item)),
  ];
  return card(item.summary, content, { about: when(item.since) });
}

/** @param {Visit} visit */
export async function inboxPage({ signal }) {
  const none = h(
    "div",
    "card",
    empty("Nothing needs you", "What a run, a batch or a schedule cannot settle shows here."),
  );
  /** @type {() => Promise<Page<InboxItem>>} */
  const load = () => get("/v1/inbox");
  return [
    pageHead("Inbox", { about: "All that needs a person, grouped by cause." }),
    await live(signal, load, ({ items }) => (items.length ? items.map(itemCard) : none)),
  ];
}
