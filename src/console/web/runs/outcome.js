// How a run ended, or why it waits: its error, what there is to settle, and its output.

import { download, post } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { capitalized, count, label, plain, slotted } from "../lib/format.js";
import { button } from "../ui/buttons.js";
import { changed, confirmButton } from "../ui/dialogs.js";
import { actions, card, facts, muted, notice } from "../ui/parts.js";
import { table } from "../ui/table.js";

const ROWS_SHOWN = 200;

/** @type {(run: Run) => Child} */
export function trouble(run) {
  if (run.status === "needs_review")
    return notice("warn", "This run needs your review", run.error && explanation(run.error), settling(run));
  if (run.error)
    return notice(
      "bad",
      label(run.error.code),
      explanation(run.error),
      run.write_status !== "unwritten" && settling(run),
    );
  return run.last_error && notice("warn", "This run needs your help", explanation(run.last_error));
}

/** @type {(error: RunError) => Child} */
function explanation({ message, expected, candidates = [] }) {
  const found = candidates.map((candidate) =>
    h("li", {}, capitalized(candidate.description), h("small", {}, capitalized(candidate.why))),
  );
  const sides = expected && [
    h("div", {}, h("h3", {}, "Expected"), h("p", {}, slotted(capitalized(expected)))),
    h("div", {}, h("h3", {}, "Found"), found.length ? h("ul", {}, found) : muted("Nothing on the page came near.")),
  ];
  return [h("p", {}, slotted(capitalized(message))), sides && h("div", "comparison", sides)];
}

/** @type {(run: Run) => Child} */
function settling(run) {
  /** @type {(outcome: string) => () => Promise<void>} */
  const resolve = (outcome) => () => changed(post(`/v1/runs/${run.id}/resolve`, { outcome }), "The run is settled.");
  const risk = "If the first attempt went through, its change is made twice.";
  return [
    h("p", {}, "It may have changed something. Look in the portal, and say what you found."),
    actions(
      button("It went through", resolve("succeeded")),
      button("It did not", resolve("failed")),
      confirmButton("Run again", "Run it again from the start?", risk, resolve("retry")),
    ),
  ];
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
    outcome === "trial" && would_send ? preview(/** @type {Preview} */ (would_send)) : null,
    values.length > 0 && card("Output", facts(values)),
  ];
}

/** @typedef {{ method: string, url: string, fields: { name: string, value: string }[] }} Withheld */
/** @typedef {{ step: number, entered: Record<string, unknown>, requests: Withheld[] }} Preview */

/** @type {(preview: Preview) => Child} */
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
