// Failed jobs, grouped by cause.

import { get, post } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { count, label, when } from "../lib/format.js";
import { refresh } from "../lib/router.js";
import { isAdmin, me } from "../lib/session.js";
import { button, link, toast } from "../ui/buttons.js";
import { changed, confirmButton } from "../ui/dialogs.js";
import { actions, badge, card, empty } from "../ui/parts.js";
import { table } from "../ui/table.js";

const JOBS_SHOWN = 200;

/** A job's last error, without the ids and step numbers that tell equal causes apart. @type {(job: Job) => string} */
const causeOf = (job) =>
  (job.errors.at(-1)?.message ?? "no cause was recorded").replace(/[\da-f-]{36}/g, "…").replace(/ at step \d+/, "");

/** @type {(job: Job, force?: boolean) => Promise<unknown>} */
const retry = (job, force = false) => post(`/v1/jobs/${job.id}/retry`, { force });

/** @type {(result: { retried: number, skipped: number }) => void} */
function report({ retried, skipped }) {
  toast(`${count(retried, "job")} retried.${skipped ? ` Skipped, as they may have written: ${skipped}.` : ""}`);
  refresh();
}

/** @type {(job: Job) => Child} */
function retryButton(job) {
  const wrote = job.wrote_at_step !== null;
  const again = () => changed(retry(job, wrote), "The job is queued again.");
  const risk = `Its run may have changed something at step ${job.wrote_at_step}. That may then happen twice.`;
  return wrote
    ? confirmButton("Retry anyway", "Retry this job?", risk, again, "small")
    : button("Retry", again, "small");
}

/** @type {(job: Job) => Child} */
function jobName({ id, organization_id, payload }) {
  const name = h("code", {}, id);
  return payload.run_id && organization_id === me.organization_id && isAdmin()
    ? link(name, `/runs/${payload.run_id}`)
    : name;
}

/** @type {Column<Job>[]} */
const COLUMNS = [
  ["Job", (job) => actions(jobName(job), job.wrote_at_step !== null && badge("may_have_written")), "main"],
  ["Attempts", (job) => job.attempts, "number"],
  ["Failed", (job) => when(job.finished_at), "number"],
  ["", retryButton, "number"],
];

/** @param {Job[]} jobs Of one kind and cause. */
function group(jobs) {
  const safe = jobs.filter((job) => job.wrote_at_step === null);
  async function retryThese() {
    for (const job of safe) await retry(job);
    report({ retried: safe.length, skipped: jobs.length - safe.length });
  }
  const summary = h(
    "summary",
    {},
    h("span", "badge bad", jobs.length),
    h("strong", {}, label(jobs[0].kind)),
    h("span", {}, causeOf(jobs[0])),
  );
  const details = h("details", "cause", summary);
  const content = () => [
    table("Jobs", COLUMNS, jobs),
    actions(safe.length > 1 && button(`Retry these ${safe.length}`, retryThese, "small")),
  ];
  details.addEventListener("toggle", () => details.append(...content()), { once: true });
  return details;
}

export async function failuresCard() {
  /** @type {Page<Job>} */
  const { items, next_cursor } = await get("/v1/jobs", { status: "failed", limit: JOBS_SHOWN });
  if (!items.length)
    return card(
      "Failed jobs",
      empty("No failed jobs", "A job that has used up its attempts waits here to be retried."),
    );
  const groups = [...Map.groupBy(items, (job) => `${job.kind} ${causeOf(job)}`).values()].toSorted(
    (a, b) => b.length - a.length,
  );
  const consequence =
    "Every organization's failed jobs are queued again, except those whose runs may have changed something.";
  const buttons = confirmButton("Retry all", "Retry every failed job?", consequence, async () =>
    report(await post("/v1/jobs/retry")),
  );
  return card("Failed jobs", h("div", {}, groups.map(group)), {
    about: next_cursor ? `The newest ${JOBS_SHOWN}, by cause.` : "By cause.",
    buttons,
  });
}
