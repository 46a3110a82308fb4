// Runs every command that the manual prints, page by page. tests/it/manual.rs starts it with:
// LEGWORK_BINARY; DATABASE_URL, an empty database; PYTHON and TSC, for the SDKs' snippets.

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { after, test } from "node:test";
import { newMachine } from "./installation.mjs";
import { PAGES } from "./markdown.mjs";
import { actions, deploying, members, network, newAuthority, operating } from "./operating.mjs";
import { brokenLinks, unknownCommandsAndSettings, unknownFiles, unknownRoutes } from "./references.mjs";
import { outside, startModel } from "./servers.mjs";
import { firstWorkflow, readme } from "./starting.mjs";
import { stopAll } from "./terminal.mjs";
import { api, batches, faults, importing, proof, recording, runs, search } from "./using.mjs";

/** The commands that no test can run, and why. What they name is still checked. */
const NOT_RUN = [
  [/^make demo$/, "It installs packages and builds. A test of its own runs `legwork demo`."],
  [/^make test$/, "It runs this test."],
  [/^cargo install --locked --path \.$/, "It downloads crates and makes a release build."],
  [/^(LEGWORK_FAULT_\w+=\d+ )+cargo test --test queue faults$/, "It takes minutes; `make test` runs the short form."],
  [/^cd docker$/, "It only prepares for Docker."],
  [/^cp \.env\.example \.env$/, "It only prepares for Docker."],
  [/^docker compose up --detach$/, "It needs a Docker engine and a registry."],
  [/^docker compose exec api legwork organizations create /, "It needs a Docker engine."],
];

/** In the order of the README's table. Following the README also covers docs/models.md. */
const READING = {
  "README.md": readme,
  "docs/first-workflow.md": firstWorkflow,
  "docs/runs.md": runs,
  "docs/actions.md": actions,
  "docs/recording.md": recording,
  "docs/importing.md": importing,
  "docs/proof.md": proof,
  "docs/search.md": search,
  "docs/batches.md": batches,
  "docs/faults.md": faults,
  "docs/api.md": api,
  "docs/members.md": members,
  "docs/network.md": network,
  "docs/deploying.md": deploying,
  "docs/operating.md": operating,
};

const world = {
  machine: { ...(await newMachine()), LEGWORK_CA_FILE: await newAuthority() },
  cluster: {
    ...(await newMachine()),
    LEGWORK_DATABASE_URL: process.env.DATABASE_URL,
    LEGWORK_SECRET_KEY: randomBytes(32).toString("base64"),
  },
  model: await startModel(),
};
const printed = PAGES.flatMap(({ commands }) => commands);
for (const command of printed) command.isDone = NOT_RUN.some(([form]) => form.test(command.code));

const ORDER = Object.keys(READING);
const rank = ({ path }) => (path in READING ? ORDER.indexOf(path) : ORDER.length);
const assertNone = (faults) => assert.ok(faults.length === 0, faults.join("\n"));

after(stopAll);
test("every subcommand, flag and setting is known to the binary", () => assertNone(unknownCommandsAndSettings()));
test("every route is in the OpenAPI document", () => assertNone(unknownRoutes()));
test("every make target and file is in the checkout", () => assertNone(unknownFiles()));
test("every link and anchor resolves", () => assertNone(brokenLinks()));
for (const { path, commands } of [...PAGES].sort((one, other) => rank(one) - rank(other)))
  if (commands.length > 0)
    test(path, async () => {
      await READING[path]?.(path, world);
      const left = commands.filter(({ isDone }) => !isDone);
      assertNone(left.map(({ place, text }) => `${place}: neither run nor in NOT_RUN: ${text}`));
    });
test("no command asked for another host", () => assertNone(outside.asked));
test("every entry of NOT_RUN is still printed", () =>
  assertNone(NOT_RUN.filter(([form]) => !printed.some(({ code }) => form.test(code)))));
