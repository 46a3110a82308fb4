// How a run ended, or why it waits: its error, what there is to settle, and its output.

import { download } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { capitalized, count, plain, slotted } from "../lib/format.js";
import { button, link } from "../ui/buttons.js";
import { changed } from "../ui/dialogs.js";
import { actions, card, facts, muted, notice } from "../ui/parts.js";
import { table } from "../ui/table.js";
import { causeOf } from "./causes.js";
import { isInDoubt, settleButtons } from "./settling.js";

const ROWS_SHOWN = 200;

/** Only these are about which element a step found. */
const LOOKS_FOR_AN_ELEMENT = ["element_not_found", "ambiguous_element"];
/** The server words these for programs, with a route or a setting. @type {Record<string, () => Child>} */
const ADVICE = {
  login_paused: () => h("p", {}, "It was not tried again, so that the account is not locked."),
  caller_timeout: () => h("p", {}, "The run waited for a person, and has closed its browser."),
  may_have_written: () => h("p", {}, "The run was cancelled after it had sent something to the portal."),
  element_wanted: () => h("p", {}, "Pick it on the page below. The workflow keeps it if the run then succeeds."),
};

/** @type {(run: Run) => Child} */
export function trouble(run) {
  const { error, last_error, settlement } = run;
  if (settlement) return settled(run, settlement);
  if (run.status === "needs_review")
    return notice("warn", "This run needs your review", error && explanation(error), settling(run));
  if (error) return notice("bad", causeOf(error.code), explanation(error), isInDoubt(run) && settling(run));
  if (run.outcome === "not_repointed") {
    const why = "The element was the old one, or one that could not be found again for other values.";
    return notice("warn", "The step is as it was", h("p", {}, why));
  }
  const title = last_error?.code === "element_wanted" ? causeOf(last_error.code) : "This run needs your help";
  return last_error && notice("warn", title, explanation(last_error));
}

/** @type {(error: RunError) => Child} */
function explanation({ code, message, expected, candidates = [] }) {
  const found = candidates.map((candidate) =>
    h("li", {}, capitalized(candidate.description), h("small", {}, capitalized(candidate.why))),
  );
  const sides = expected &&
    LOOKS_FOR_AN_ELEMENT.includes(code) && [
      h("div", {}, h("h3", {}, "Expected"), h("p", {}, slotted(capitalized(expected)))),
      h("div", {}, h("h3", {}, "Found"), found.length ? h("ul", {}, found) : muted("Nothing on the page came near.")),
    ];
  return [
    ADVICE[code]?.() ?? h("p", {}, slotted(capitalized(message))),
    sides && h("div", "comparison", sides),
    code.startsWith("login_") && actions(link("Open Secrets", "/settings/secrets", "button")),
  ];
}

/** @type {(run: Run) => ReturnType<typeof settleButtons>} */
const buttonsFor = (run) => settleButtons(run.id, (settling) => changed(settling, "The run is settled."));

/** @type {(run: Run) => Child} */
function settling(run) {
  const { done, notDone, again } = buttonsFor(run);
  return [
    h("p", {}, "It may have gone through. Look in the portal, and say what you found."),
    actions(done, notDone, !run.evidence_erased && again),
  ];
}

/** @type {(run: Run, settlement: NonNullable<Run["settlement"]>) => Child} */
function settled(run, { user_name, went_through }) {
  const found = `${user_name ?? "A member"} found that it ${went_through ? "went" : "did not go"} through.`;
  const rest = run.error?.code === "steps_left" && h("p", {}, "The steps after it were not done.");
  const again = !went_through && !run.evidence_erased && actions(buttonsFor(run).again);
  return notice(went_through ? "good" : "warn", "Settled", h("p", {}, found), rest, again);
}

/** @type {(run: Run) => Child} */
export function results({ output: all, downloads, outcome }) {
  const { would_send, ...rest } = all;
  const output = outcome === "trial" ? rest : all;
  const files = downloads.map((file) => button(file.name, () => download(file.url, file.name), "small"));
  /** @type {[string, Child][]} */
  const values = Object.entries(output).map(([name, value]) => [name, shown(name, value)]);
  if (files.length) values.push(["Downloads", actions(files)]);
  return [
    outcome === "trial" && would_send ? preview(/** @type {Trial} */ (would_send)) : null,
    values.length > 0 && card("Output", facts(values)),
  ];
}

/** @typedef {{ method: string, url: string, fields: { name: string, value: string }[] }} Withheld */
/** @typedef {{ step: number, entered: Record<string, unknown>, requests: Withheld[] }} Trial */

/** @type {(trial: Trial) => Child} */
function preview({ step, entered, requests }) {
  const sent = requests.map(({ method, url, fields }) => [
    h("h3", {}, `${method} ${url}`),
    facts(fields.map(({ name, value }) => [name || "Text", value || "–"])),
  ]);
  const about = `The trial stopped at step ${step}, which would save something. Nothing was sent.`;
  return card("What it would send", sent.length ? sent : shown("Entered", entered), { about });
}

/**
 * @param {unknown} value
 * @returns {value is Record<string, unknown>}
 */
const isRecord = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** @type {(name: string, value: unknown) => Child} */
function shown(name, value) {
  if (isRecord(value)) return facts(Object.entries(value).map(([key, inner]) => [key, plain(inner) || "–"]));
  if (!Array.isArray(value) || !value.length || !value.every(isRecord)) return plain(value) || "–";
  const rows = value.slice(0, ROWS_SHOWN);
  /** @type {Column<Record<string, unknown>>[]} */
  const columns = [...new Set(rows.flatMap(Object.keys))].map((key) => [key, (row) => plain(row[key])]);
  return [
    table(name, columns, rows),
    value.length > rows.length && muted(`The first ${ROWS_SHOWN} of ${count(value.length, "row")}.`),
  ];
}
