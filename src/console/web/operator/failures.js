// Failed jobs, grouped by cause.

import { call, get, post } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { count, label, when } from "../lib/format.js";
import { live } from "../lib/live.js";
import { refresh } from "../lib/router.js";
import { isAdmin, me } from "../lib/session.js";
import { causeOf } from "../runs/causes.js";
import { button, link, toast } from "../ui/buttons.js";
import { changed, confirmButton } from "../ui/dialogs.js";
import { actions, badge, card, empty } from "../ui/parts.js";
import { table } from "../ui/table.js";

const JOBS_SHOWN = 200;

/** @typedef {Job & { organization?: string }} Failure */

/** A job's last error, without the ids and step numbers that tell equal causes apart. @type {(job: Job) => string} */
function whyFailed(job) {
  const message = job.errors.at(-1)?.message ?? "no cause was recorded";
  const [, code] = /^(\w+): the run ended as/.exec(message) ?? [];
  return code ? causeOf(code) : message.replace(/^\w+: /, "").replace(/[\da-f-]{36}/g, "…");
}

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
  const { run_id } = /** @type {{ run_id?: string }} */ (payload);
  return run_id && organization_id === me.organization_id && isAdmin() ? link(name, `/runs/${run_id}`) : name;
}

/** @type {Column<Failure>[]} */
const COLUMNS = [
  ["Job", (job) => actions(jobName(job), job.wrote_at_step !== null && badge("may_have_written")), "main"],
  ["Organization", (job) => job.organization],
  ["Attempts", (job) => job.attempts, "number"],
  ["Failed", (job) => when(job.finished_at), "number"],
  ["", retryButton, "number"],
];

/**
 * @param {Failure[]} jobs Of one kind and cause.
 * @param {string} key
 * @param {Set<string>} opened The keys of the groups that are open, and stay so as the list changes.
 */
function group(jobs, key, opened) {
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
    h("span", {}, whyFailed(jobs[0])),
  );
  async function dismiss() {
    for (const job of safe) await call("DELETE", `/v1/jobs/${job.id}`);
  }
  const consequence = "They leave this list, and can no longer be retried. Their runs stay.";
  const content = () => [
    table("Jobs", COLUMNS, jobs),
    actions(
      safe.length > 1 && button(`Retry these ${safe.length}`, retryThese, "small"),
      safe.length > 0 &&
        confirmButton(
          "Dismiss",
          `Dismiss ${count(safe.length, "job")}?`,
          consequence,
          () => changed(dismiss(), "Dismissed."),
          "small",
        ),
    ),
  ];
  const details = h("details", { class: "cause", open: opened.has(key) }, summary);
  details.addEventListener("toggle", () => details.append(...content()), { once: true });
  details.addEventListener("toggle", () => (details.open ? opened.add(key) : opened.delete(key)));
  return details;
}

/** @param {AbortSignal} signal */
export async function failuresCard(signal) {
  /** @type {Page<Registration>} */
  const organizations = await get("/v1/organizations");
  const names = new Map(organizations.items.map(({ id, name }) => [id, name]));
  /** @returns {Promise<Page<Failure>>} */
  async function load() {
    /** @type {Page<Job>} */
    const page = await get("/v1/jobs", { status: "failed", limit: JOBS_SHOWN });
    const items = page.items.map((job) => ({
      ...job,
      organization: names.get(job.organization_id) ?? job.organization_id,
    }));
    return { ...page, items };
  }
  const opened = new Set();
  return live(signal, load, (page) => failures(page, opened));
}

/** @type {(page: Page<Failure>, opened: Set<string>) => Child} */
function failures({ items, next_cursor }, opened) {
  if (!items.length)
    return card(
      "Failed jobs",
      empty("No failed jobs", "A job that has used up its attempts waits here to be retried."),
    );
  const groups = [...Map.groupBy(items, (job) => `${job.kind} ${whyFailed(job)}`)].toSorted(
    ([, a], [, b]) => b.length - a.length,
  );
  const consequence =
    "Every organization's failed jobs are queued again, except those whose runs may have changed something.";
  const buttons = confirmButton("Retry all", "Retry every failed job?", consequence, async () =>
    report(await post("/v1/jobs/retry")),
  );
  return card(
    "Failed jobs",
    h(
      "div",
      {},
      groups.map(([key, jobs]) => group(jobs, key, opened)),
    ),
    {
      about: next_cursor ? `The newest ${JOBS_SHOWN}, by cause.` : "By cause.",
      buttons,
    },
  );
}
