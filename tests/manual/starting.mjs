// The two pages that begin with a new machine.

import assert from "node:assert/strict";
import { connect, WORKFLOWS } from "../../benches/lib/legwork.mjs";
import { record } from "./desk.mjs";
import { assertShows, lastLine, listening, newMachine, open, ownerOf, UUID } from "./installation.mjs";
import { PASSWORD } from "./portal.mjs";
import { textsOfWorkbook, writeWorkbook } from "./workbook.mjs";

/** Leaves `legwork up` running, with a model, for the later pages. */
export async function readme(page, { machine, model }) {
  const { terminal, portal } = await open(page, machine, { isWatched: true });
  const server = await listening(terminal.start("legwork up"));
  await server.says(/Console: http:\S+#ticket=/);
  const task = { field: "customer", key: "C-1001", task: "Look up customer C-1001" };
  assertShows(await record(terminal, portal, task), "look_up_customer");
  await writeWorkbook(terminal, "customers.xlsx", [["Customer"], ["C-1002"], ["C-1003"]]);
  assertShows(await terminal.run("legwork invoke"), "2 succeeded");
  assert.deepEqual(portal.lookedUp(), ["C-1001", "C-1002", "C-1003"]);
  assertShows(await textsOfWorkbook(terminal, "results.xlsx"), "C-1002", "Silver", "C-1003", "Basic");

  // A model teaches in place of the recording.
  await terminal.shell("legwork workflows delete look_up_customer");
  await server.stop();
  terminal.swaps["..."] = "manual";
  terminal.configure("ANTHROPIC_API_KEY=", "docs/models.md");
  Object.assign(terminal.env, { LEGWORK_MODEL_URL: model.origin, LEGWORK_SYNTHESIS_MODEL: "none" });
  await listening(terminal.start("legwork up"));
  terminal.env.LEGWORK_TOKEN = ownerOf(machine).token;
  await terminal.run("api() {");
  const taught = JSON.parse(await terminal.run("C-1001"));
  const replayed = JSON.parse(await terminal.run("C-1002"));
  assert.deepEqual([taught.status, taught.model_calls], ["succeeded", 4]);
  assert.deepEqual([replayed.status, replayed.model_calls, replayed.output], ["succeeded", 0, { balance: "10020.00" }]);
  assert.deepEqual(portal.lookedUp(), ["C-1001", "C-1002"]);
  assert.equal(model.received[0].headers["x-api-key"], "sk-ant-manual");
}

export async function firstWorkflow(page) {
  const machine = await newMachine();
  const { terminal, portal } = await open(page, machine, { noun: "Member", user: "User name", isWatched: true });
  const server = await listening(terminal.start("legwork up"));
  const task = { field: "member", key: "M-1001", task: "Look up member M-1001", signsIn: true };
  assertShows(await record(terminal, portal, task), "look_up_member");

  // The secret is named after the portal's host, or `portal` where that is an address.
  terminal.swaps.portal_example_password = "portal_password";
  const { printedOutput } = terminal.find("workflows show").command;
  const promised = printedOutput.filter((line) => line.trim() !== "...").map((line) => terminal.swap(line));
  assertShows(await terminal.run("workflows show"), "Parameters:", ...promised);

  await terminal.run("secrets set", { input: PASSWORD });
  assertShows(await terminal.run("member=M-1002"), "succeeded, with 0 model calls", "plan: Silver");
  await writeWorkbook(terminal, "members.xlsx", [["Member"], ["M-1003"], ["M-1004"]]);
  assertShows(await terminal.run("--rows members.xlsx"), "2 succeeded");
  assertShows(await textsOfWorkbook(terminal, "results.xlsx"), "M-1003", "Basic", "M-1004", "Gold");
  assert.deepEqual(portal.lookedUp(), ["M-1001", "M-1002", "M-1003", "M-1004"]);
  assert.deepEqual(portal.signIns(), Array(2).fill(["clerk", PASSWORD]), "the recording and the first replay");
  await terminal.run("--read-only");
  const only = async (client) => (await client.call("GET", WORKFLOWS)).items[0];
  assert.equal((await only(ownerOf(machine))).read_only, true);

  assertShows(await terminal.run("workflows share"), "shared");
  assertShows(await terminal.run("workflows approve"), "approved");
  assertShows(await terminal.run("workflows publish"), "published at version");
  terminal.swaps.KEY = lastLine(await terminal.run("organizations create"));
  [terminal.swaps.ID] = (await terminal.run("workflows marketplace")).match(UUID);
  assertShows(await terminal.run("workflows install"), "look_up_member");

  portal.edit = (html) => html.replace("<label>Member ", "<label>Member number ");
  assertShows(await terminal.shell("legwork invoke look_up_member user_name=clerk member=M-1005"), "(healed)");
  await terminal.run("workflows publish");
  assertShows(await terminal.run("workflows upstream"), "The source has gone from version");
  const theirs = async () => JSON.stringify(await only(connect(ownerOf(machine).url, terminal.swaps.KEY)));
  assert.doesNotMatch(await theirs(), /Member number/);
  await terminal.run("workflows pull");
  assert.match(await theirs(), /Member number/);
  await server.stop();
}
