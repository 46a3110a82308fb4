// A workflow's neighbours in the graph, and its sources and forks.

import { get, Problem, WORKFLOWS } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { reason, titleOf } from "../lib/format.js";
import { link } from "../ui/buttons.js";
import { badge, card, chips, empty } from "../ui/parts.js";

/** @type {(neighbour: Neighbour) => Child} */
const named = (neighbour) => [
  link(titleOf(neighbour), `/${neighbour.is_listing ? "marketplace" : "workflows"}/${neighbour.id}`),
  neighbour.is_listing && badge("marketplace"),
];

/** @type {(generation: number) => string} */
function kinship(generation) {
  const [kin, distance] = [generation < 0 ? "Source" : "Fork", Math.abs(generation)];
  return distance === 1 ? kin : `${kin}, ${distance} steps away`;
}

/** @param {Workflow} workflow */
export async function relatedTab(workflow) {
  try {
    const [related, lineage] = await Promise.all(
      ["related", "lineage"].map((part) => get(`${WORKFLOWS}/${workflow.id}/${part}`)),
    );
    return h(
      "div",
      "columns",
      card("Related workflows", relatedList(related.items)),
      card("Lineage", lineageList(workflow, lineage.items)),
    );
  } catch (error) {
    if (!(error instanceof Problem && error.status === 503)) throw error;
    return h("div", "card", empty("Related workflows and lineage come from Neo4j", reason(error)));
  }
}

/** @param {(Neighbour & { shared_portals: string[], shared_tags: string[] })[]} related */
function relatedList(related) {
  if (!related.length) return empty("Nothing is related", "No other workflow shares a portal or a tag with this one.");
  return h(
    "ul",
    "neighbours",
    related.map((each) => h("li", {}, named(each), chips([...each.shared_portals, ...each.shared_tags]))),
  );
}

/** @type {(workflow: Workflow, relatives: (Neighbour & { generation: number })[]) => Child} */
function lineageList(workflow, relatives) {
  if (!relatives.length) return empty("No sources or forks", "Installing a listing makes a fork of it.");
  const line = [...relatives, { ...workflow, is_listing: false, generation: 0 }].toSorted(
    (a, b) => a.generation - b.generation,
  );
  const items = line.map((each) =>
    h(
      "li",
      {},
      each.generation ? [named(each), h("small", {}, kinship(each.generation))] : h("strong", {}, "This workflow"),
    ),
  );
  return h("ol", "neighbours lineage", items);
}
