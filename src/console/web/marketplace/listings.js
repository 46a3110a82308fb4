// What organizations have published, and installing it.

import { get, post, queryString, WORKFLOWS } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { count, titleOf, when } from "../lib/format.js";
import { go } from "../lib/router.js";
import { button, link, toast } from "../ui/buttons.js";
import { searchBox } from "../ui/forms.js";
import { actions, badge, card, chips, empty, muted, pageHead } from "../ui/parts.js";
import { more } from "../ui/table.js";
import { powers, stepList } from "../workflows/summary.js";

const MARKETPLACE = `${WORKFLOWS}/marketplace`;

/** @param {Listing[]} listings */
const tiles = (listings) =>
  listings.map((listing) =>
    h(
      "article",
      "card tile",
      h("p", "eyebrow", listing.portal),
      h("h2", {}, link(titleOf(listing), `/marketplace/${listing.id}`, "row-link")),
      muted(listing.description),
      chips(listing.tags),
      actions(
        badge(listing.writes ? "may_write" : "read_only"),
        h(
          "small",
          {},
          `${count(listing.steps.length, "step")} · ${count(listing.marketplace_install_count, "install")}`,
        ),
      ),
    ),
  );

/** @param {Visit} visit */
export async function marketplacePage({ query }) {
  const search = query.get("search") ?? "";
  /** @type {(cursor?: string) => Promise<Page<Listing>>} */
  const load = (cursor) => get(`${MARKETPLACE}/list`, { search, cursor, limit: 24 });
  const page = await load();
  const grid = h("div", "tiles", tiles(page.items));
  const none = search
    ? empty("Nothing fits", "Try other words, or the portal's name.")
    : empty(
        "Nothing is published yet",
        "An admin publishes a workflow from its Sharing tab, for every organization on this server.",
        link("Go to workflows", "/workflows", "button"),
      );
  const box = searchBox("Describe a task", search, (words) => go(`/marketplace${queryString({ search: words })}`));
  return [
    pageHead("Marketplace", { about: "Workflows that organizations on this server have published.", buttons: box }),
    page.keywords_only && muted("Searched by keywords alone."),
    page.items.length ? [grid, more(grid, page, load, tiles)] : h("div", "card", none),
  ];
}

/** @param {Visit} visit */
export async function listingPage({ id }) {
  /** @type {[Listing, Page<Workflow>]} */
  const [listing, { items: copies }] = await Promise.all([
    get(`${MARKETPLACE}/list/${id}`),
    get(WORKFLOWS, { source_workflow_id: id, limit: 1 }),
  ]);
  async function install() {
    const fork = await post(`${MARKETPLACE}/install/${id}`);
    toast("Installed. This copy is your organization's own.");
    go(`/workflows/${fork.id}`);
  }
  const parts = {
    back: /** @type {[string, string]} */ (["Marketplace", "/marketplace"]),
    badges: [badge(`version ${listing.version}`), copies.length > 0 && badge("installed")],
    about: listing.description,
  };
  const standing = [
    "Published ",
    when(listing.published_at),
    `; ${count(listing.marketplace_install_count, "install")}.`,
  ];
  const buttons = copies.length
    ? [
        button("Install another copy", install, "quiet"),
        link("Open your copy", `/workflows/${copies[0].id}`, "button primary"),
      ]
    : button("Install", install, "primary");
  return [
    pageHead(titleOf(listing), { ...parts, buttons }),
    h(
      "div",
      "columns",
      card("Steps", stepList(listing.steps), {
        about: "Worded by Legwork from what each step does, not by its author.",
      }),
      card(
        "What it may do",
        [
          powers(listing),
          muted("It navigates and types at these origins alone. Your copy changes only when you pull an update."),
        ],
        { about: standing },
      ),
    ),
  ];
}
