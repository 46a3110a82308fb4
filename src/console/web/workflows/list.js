// The list of workflows, its search, and the approval queue.

import { get, post, queryString, WORKFLOWS } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { titleOf, when } from "../lib/format.js";
import { go } from "../lib/router.js";
import { link } from "../ui/buttons.js";
import { searchBox } from "../ui/forms.js";
import { actions, card, empty, muted, pageHead, tabs } from "../ui/parts.js";
import { more, pagedTable } from "../ui/table.js";
import { stateBadges, verdictButtons } from "./state.js";
import { powers, stepList } from "./summary.js";
import { changesToApprove } from "./versions.js";

/** @type {[string, string][]} */
const VIEWS = [
  ["", "All"],
  ["user", "Private"],
  ["org", "Shared"],
  ["approval", "Approval queue"],
];

/** @type {Column<Workflow>[]} */
const COLUMNS = [
  [
    "Workflow",
    (workflow) => [
      link(titleOf(workflow), `/workflows/${workflow.id}`, "row-link"),
      h("small", "clipped", workflow.description),
    ],
    "main",
  ],
  ["Portal", (workflow) => workflow.portal ?? "–"],
  ["State", (workflow) => actions(stateBadges(workflow))],
  ["Uses", (workflow) => workflow.use_count, "number"],
  ["Last used", (workflow) => when(workflow.last_used_at), "number"],
];

/** @param {Visit} visit */
export async function workflowsPage({ query }) {
  const [search, view] = [query.get("search") ?? "", query.get("view") ?? ""];
  const box = searchBox("Describe a task", search, (words) => go(`/workflows${queryString({ search: words })}`));
  return [
    pageHead("Workflows", { about: "Tasks that were taught once, and replay with no model.", buttons: box }),
    tabs("View", VIEWS, view, (key) => `/workflows${queryString({ view: key })}`),
    await (view === "approval" ? approvalQueue() : listing(search, view)),
  ];
}

/** @type {(search: string, scope: string) => Promise<Child>} */
async function listing(search, scope) {
  /** @type {(cursor?: string) => Promise<Page<Workflow>>} */
  const load = (cursor) =>
    search ? post(`${WORKFLOWS}/search`, { query: search, limit: 20 }) : get(WORKFLOWS, { scope, cursor });
  const page = await load();
  const none = search
    ? empty(
        "Nothing fits",
        "Try other words, or look in the marketplace.",
        link("Search the marketplace", `/marketplace${queryString({ search })}`, "button"),
      )
    : empty(
        "No workflows here yet",
        "Save one from a run that succeeded, or install one that another team has published.",
        link("Go to runs", "/runs", "button primary"),
        link("Browse the marketplace", "/marketplace", "button"),
      );
  return [
    page.keywords_only && muted("Searched by keywords alone."),
    h("div", "card", pagedTable("Workflows", COLUMNS, page, load) ?? none),
  ];
}

async function approvalQueue() {
  /** @param {string} [cursor] */
  async function load(cursor) {
    /** @type {Page<Workflow>} */
    const page = await get(WORKFLOWS, { visibility: "pending_approval", cursor, limit: 10 });
    const items = page.items.map(async (workflow) => ({ workflow, changes: await changesToApprove(workflow) }));
    return { ...page, items: await Promise.all(items) };
  }
  /** @param {{ workflow: Workflow, changes: Child }[]} waiting */
  const draw = (waiting) =>
    waiting.map(({ workflow, changes }) =>
      card(titleOf(workflow), [changes, h("div", "columns", stepList(workflow.steps), powers(workflow))], {
        about: [`Version ${workflow.current_version}, changed `, when(workflow.updated_at)],
        buttons: [link("Open", `/workflows/${workflow.id}`, "button quiet"), verdictButtons(workflow)],
      }),
    );
  const page = await load();
  if (!page.items.length)
    return h(
      "div",
      "card",
      empty("Nothing waits for approval", "A workflow that is shared with the organization waits here for an admin."),
    );
  const queue = h("div", "stack", draw(page.items));
  return [queue, more(queue, page, load, draw)];
}
