// How the replicas in Qdrant and Neo4j differ from Postgres.

import { get, post } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { count, reason } from "../lib/format.js";
import { button, toast } from "../ui/buttons.js";
import { badge, card, muted } from "../ui/parts.js";
import { table } from "../ui/table.js";

/** @typedef {{ name: string, role: string, state: string, drift?: Drift }} Store */

/** @type {(drift?: Drift) => number} */
const total = (drift) => (drift ? drift.missing + drift.stale + drift.orphaned : 0);

/** @type {(name: string, role: string, drift?: Drift) => Store} */
const copy = (name, role, drift) => ({
  name,
  role,
  drift,
  state: drift ? (total(drift) ? "behind" : "in_step") : "not_configured",
});

/** @type {Column<Store>[]} */
const COLUMNS = [
  ["Store", (store) => [h("strong", {}, store.name), h("small", "clipped", store.role)], "main"],
  ["State", (store) => badge(store.state)],
  ["Missing", (store) => store.drift?.missing ?? "–", "number"],
  ["Stale", (store) => store.drift?.stale ?? "–", "number"],
  ["Orphaned", (store) => store.drift?.orphaned ?? "–", "number"],
];

/** The comparison reads every workflow, so the page does not wait for it. */
export function storesCard() {
  const body = h("div", "stack", muted("Comparing the stores…"));
  async function check() {
    try {
      const { qdrant, neo4j } = await get("/v1/consistency");
      const truth = { name: "Postgres", role: "Holds the truth; the others are rebuilt from it", state: "source" };
      fill(
        body,
        table("Stores", COLUMNS, [
          truth,
          copy("Qdrant", "Search by meaning", qdrant),
          copy("Neo4j", "Related workflows and lineage", neo4j),
        ]),
      );
    } catch (error) {
      fill(body, h("p", "objection", reason(error)));
    }
  }
  async function repair() {
    const { qdrant, neo4j } = await post("/v1/consistency/repair");
    toast(`${count(total(qdrant) + total(neo4j), "repair")} queued.`);
    await check();
  }
  check();
  return card("Stores", body, { buttons: [button("Check again", check), button("Repair", repair)] });
}
