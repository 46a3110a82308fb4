// A reader's Legwork, and a terminal on it for each page.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { connect } from "../../benches/lib/legwork.mjs";
import { startPortal } from "./portal.mjs";
import { freeAddress } from "./servers.mjs";
import { newFolder, Terminal } from "./terminal.mjs";

export const UUID = /[0-9a-f]{8}-[0-9a-f-]{27}/;
export const lastLine = (output) => output.trim().split("\n").at(-1);

/** The settings of a machine on which Legwork has never run. */
export const newMachine = async () => ({
  LEGWORK_DATA_DIR: join(newFolder(), "data"),
  LEGWORK_LISTEN: await freeAddress(),
  LEGWORK_ALLOW_HOSTS: "127.0.0.1",
  LEGWORK_EMBEDDING_MODEL: "none",
  LEGWORK_WORDING_MODEL: "none",
  LEGWORK_LOG: "warn",
});

/** A terminal at a page, with a portal of its own. */
export async function open(page, machine, portalOptions = {}) {
  const [terminal, portal] = [new Terminal(page, machine), await startPortal(portalOptions)];
  terminal.swaps = { "https://portal.example": portal.origin, "127.0.0.1:8470": machine.LEGWORK_LISTEN };
  return { terminal, portal };
}

/** The same in a new organization, so that no page depends on what another has left. */
export async function visit(page, machine, portalOptions = {}) {
  const { terminal, portal } = await open(page, machine, portalOptions);
  const key = lastLine(await terminal.shell(`legwork organizations create ${page}`));
  Object.assign(terminal.env, { LEGWORK_URL: `http://${machine.LEGWORK_LISTEN}`, LEGWORK_TOKEN: key });
  await terminal.run("api() {", { page: "README.md" });
  return { terminal, portal, client: connect(terminal.env.LEGWORK_URL, key) };
}

/** Waits for a server's first lines. */
export async function listening(server) {
  await server.says(/Legwork listens on/);
  return server;
}

/** A client with the key that `legwork up` keeps. */
export function ownerOf(machine) {
  const { url, token } = JSON.parse(readFileSync(join(machine.LEGWORK_DATA_DIR, "client.json"), "utf8"));
  return connect(url, token);
}

export const teach = async (client, portal, actions) =>
  client.learn(await client.demonstrate("Look up customer C-1001", portal.origin, actions));

export function assertShows(output, ...texts) {
  for (const text of texts) assert.ok(output.includes(text), `"${text}" is not in:\n${output}`);
}
