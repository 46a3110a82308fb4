// A workflow's history: what each version changed, and going back to one.

import { get, WORKFLOWS } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { capitalized, label, slotted, when } from "../lib/format.js";
import { go } from "../lib/router.js";
import { confirmButton } from "../ui/dialogs.js";
import { field, input } from "../ui/forms.js";
import { card, empty, muted } from "../ui/parts.js";
import { more } from "../ui/table.js";
import { change, mayChange } from "./state.js";

const LINES_SHOWN_AT_ONCE = 60;
const MOST_VERSIONS_READ = 50;

/** @type {(value: unknown) => string[]} */
function linesOf(value) {
  if (value === null) return [];
  if (Array.isArray(value)) return value.flatMap(linesOf);
  return (typeof value === "string" ? value : JSON.stringify(value, null, 2)).split("\n");
}

/** The lines of both sides, without those that they begin and end with alike. @type {(difference: Difference) => string[][]} */
function changedLines({ before, after }) {
  const [old, next] = [linesOf(before), linesOf(after)];
  const shorter = Math.min(old.length, next.length);
  let [head, tail] = [0, 0];
  while (head < shorter && old[head] === next[head]) head++;
  while (head + tail < shorter && old.at(-1 - tail) === next.at(-1 - tail)) tail++;
  return [old, next].map((lines) => lines.slice(head, lines.length - tail));
}

/** @type {(changes: Difference[]) => HTMLElement} */
export function differences(changes) {
  if (!changes.length) return muted("The two are the same.");
  const items = changes.map((difference) => {
    const [removed, added] = changedLines(difference);
    const sides = [
      removed.length > 0 && h("del", {}, removed.join("\n")),
      added.length > 0 && h("ins", {}, added.join("\n")),
    ];
    const open = removed.length + added.length <= LINES_SHOWN_AT_ONCE;
    return h("li", {}, h("details", { open }, h("summary", {}, slotted(capitalized(difference.summary))), sides));
  });
  return h("ul", "diff", items);
}

/** Who made a waiting workflow what it is, and what an admin has not seen yet. @type {(workflow: Workflow) => Promise<Child>} */
export async function changesToApprove({ id, created_by_name, current_version, last_approved_version: from }) {
  if (!from) return h("p", {}, `By ${created_by_name}. No version of it has been approved yet.`);
  const path = `${WORKFLOWS}/${id}`;
  const limit = Math.min(Math.max(1, current_version - from), MOST_VERSIONS_READ);
  const [{ items }, { changes }] = await Promise.all([
    get(`${path}/versions`, { limit }),
    get(`${path}/diff`, { from }),
  ]);
  const since = /** @type {Version[]} */ (items).filter(({ version_number }) => version_number >= from);
  const names = [...new Set(since.map(({ changed_by_name }) => changed_by_name))].join(", ") || created_by_name;
  return [h("p", {}, `Changed by ${names} since version ${from} was approved:`), differences(changes)];
}

/** @type {(workflow: Workflow, visit: Visit) => Promise<Child>} */
export async function versionsTab(workflow, { query }) {
  const path = `${WORKFLOWS}/${workflow.id}`;
  const current = workflow.current_version;
  if (current === 1)
    return h(
      "div",
      "card",
      empty("This is the first version", "Each edit, heal or pull makes a new one, and the old one can be restored."),
    );
  const from = Number(query.get("from")) || current - 1;
  const to = Number(query.get("to")) || current;
  /** @type {(cursor?: string) => Promise<Page<Version>>} */
  const load = (cursor) => get(`${path}/versions`, { cursor, limit: 20 });
  /** @param {Version[]} versions */
  const draw = (versions) =>
    versions.map(({ version_number, change_kind, change_summary, changed_by_name, created_at }) => {
      const attributes = {
        href: `#/workflows/${workflow.id}/versions?from=${version_number}`,
        "aria-current": version_number === from && "true",
      };
      const fate = h("small", {}, `${label(change_kind)} by ${changed_by_name}, `, when(created_at));
      return h(
        "li",
        {},
        h(
          "a",
          attributes,
          h("strong", {}, `Version ${version_number} → ${version_number + 1}`),
          fate,
          h("small", {}, slotted(change_summary)),
        ),
      );
    });
  const [page, { changes }] = await Promise.all([load(), get(`${path}/diff`, { from, to })]);
  const list = h("ul", "history", draw(page.items));
  const consequence = "It becomes a new version. Heals that came after it are not made again.";
  const rollBack = () => change(workflow, `rollback/${from}`, `Version ${from} is restored.`);
  const buttons =
    mayChange(workflow) && confirmButton("Roll back", `Go back to version ${from}?`, consequence, rollBack);
  const other = input("to", { type: "number", min: 1, max: current, value: to });
  other.addEventListener(
    "change",
    () => other.checkValidity() && go(`/workflows/${workflow.id}/versions?from=${from}&to=${other.value}`),
  );
  const title = `From version ${from} to ${to === current ? "the current one" : `version ${to}`}`;
  return h(
    "div",
    "columns reversed",
    card("History", [list, more(list, page, load, draw)]),
    card(title, [field("Compare with version", other), differences(changes)], { buttons }),
  );
}
