// A reader's terminal. It runs a page's commands as they are printed, with only the placeholders swapped.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, chmodSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { PAGES } from "./markdown.mjs";
import { isOwnPort, outside } from "./servers.mjs";

/** Long enough for a busy machine; a passing test never waits it out. */
const PATIENCE = 90_000;
/** Each command has a shell of its own, which hands on its functions and the variables that it has set in a file. */
const LOAD_STATE = 'INHERITED=$(declare -p); source "$0"';
const KEEP_STATE = `STATUS=$?
for NAME in $(compgen -v | grep -E '^([a-z]|LEGWORK_)'); do
  [[ $INHERITED == *"$(declare -p $NAME)"* ]] || declare -p $NAME
done > "$0"
declare -f >> "$0"
exit $STATUS`;
const OFFLINE = {
  http_proxy: outside.url,
  https_proxy: outside.url,
  no_proxy: "127.0.0.1,localhost",
  npm_config_update_notifier: "false",
};
/** The host and port of a URL, or of an address. */
const HOST = /(?:https?:\/\/(?:\S*@)?|(?=\b[\d.]{7,}:\d))([\w.-]+):?(\d*)/g;

const SCRATCH = mkdtempSync(join(tmpdir(), "legwork-manual-"));
const running = new Set();

// The search for a .env ends here.
writeFileSync(join(SCRATCH, ".env"), "");
chmodSync(SCRATCH, 0o755);
mkdirSync(join(SCRATCH, "bin"));
symlinkSync(resolve(process.env.LEGWORK_BINARY), join(SCRATCH, "bin/legwork"));
for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => process.exit(1));
process.once("exit", () => {
  for (const program of running) program.signal("SIGKILL");
  rmSync(SCRATCH, { recursive: true, force: true, maxRetries: 20 });
});

export function newFolder() {
  const folder = mkdtempSync(join(SCRATCH, "folder-"));
  chmodSync(folder, 0o755);
  return folder;
}

/** Asks until `check` gives a value. */
export async function eventually(what, check) {
  for (const began = Date.now(); Date.now() - began < PATIENCE; await sleep(40)) {
    const value = await check();
    if (value) return value;
  }
  assert.fail(`timed out waiting until ${what}`);
}

class Program {
  stdout = "";
  output = "";

  constructor(name, args, options) {
    this.name = name;
    // In a group of its own, so that a signal reaches all of a pipeline.
    this.child = spawn("bash", args, { ...options, detached: true });
    this.child.stdout.on("data", (bytes) => (this.stdout += bytes));
    for (const stream of [this.child.stdout, this.child.stderr]) stream.on("data", (bytes) => (this.output += bytes));
    this.child.stdin.on("error", () => {});
    running.add(this);
    this.closed = once(this.child, "close").finally(() => running.delete(this));
  }

  signal(name) {
    if (this.child.exitCode === null && !this.child.signalCode) process.kill(-this.child.pid, name);
  }

  says(pattern) {
    return eventually(`${this.name} says ${pattern}`, () => {
      assert.ok(running.has(this) || pattern.test(this.output), `${this.name}\nended with:\n${this.output}`);
      return this.output.match(pattern);
    });
  }

  /** Gives its standard output, once it has ended with this status. */
  async ends(expected = 0) {
    const impatient = setTimeout(() => this.signal("SIGKILL"), PATIENCE);
    const [status] = await this.closed;
    clearTimeout(impatient);
    assert.equal(status, expected, `${this.name}\nended with status ${status}:\n${this.output}`);
    return this.stdout;
  }

  stop() {
    this.signal("SIGTERM");
    return this.ends();
  }
}

export async function stopAll() {
  for (const program of running) program.signal("SIGTERM");
  await Promise.race([Promise.all([...running].map(({ closed }) => closed)), sleep(10_000, null, { ref: false })]);
  for (const program of running) program.signal("SIGKILL");
}

export class Terminal {
  folder = newFolder();
  /** From each placeholder to what stands in for it. */
  swaps = {};
  #state = join(this.folder, ".shell");

  constructor(page, env) {
    this.page = page;
    // Nothing else is inherited: a proxy or a provider's key would lead off this machine.
    const { PATH, HOME, LEGWORK_CHROMIUM = "" } = process.env;
    this.env = { PATH: `${SCRATCH}/bin:${PATH}`, HOME, LEGWORK_CHROMIUM, ...OFFLINE, ...env };
    this.write(".shell", "");
  }

  write(name, content) {
    writeFileSync(join(this.folder, name), content);
  }

  /** The page's first command with this text that has not been run. */
  find(text, page = this.page) {
    const { commands } = PAGES.find(({ path }) => path === page);
    const matches = commands.filter(({ code }) => code.includes(text));
    assert.ok(matches.length > 0, `${page} prints no command with "${text}"`);
    const command = matches.find(({ isDone }) => !isDone) ?? matches[0];
    return { command, block: commands.filter(({ block }) => block === command.block) };
  }

  /** Counts a command as run, and gives it with its placeholders swapped. */
  take(text, page) {
    const { command, block } = this.find(text, page);
    const passedOver = block.slice(0, block.indexOf(command)).find(({ isDone }) => !isDone);
    assert.ok(!passedOver, `${passedOver?.place}: the test passes over\n${passedOver?.text}`);
    command.isDone = true;
    for (const [url, host, port] of this.swap(command.code).matchAll(HOST))
      assert.ok(host === "127.0.0.1" && isOwnPort(port), `${command.place}: nothing stands in for ${url}`);
    return { ...command, text: this.swap(command.text) };
  }

  swap(text) {
    const literal = (word) => word.replace(/[^\w]/g, "\\$&").replace(/^\w/, "\\b$&").replace(/\w$/, "$&\\b");
    const placeholders = Object.keys(this.swaps).sort((one, other) => other.length - one.length);
    return text.replace(new RegExp(placeholders.map(literal).join("|") || "(?!)", "g"), (found) => this.swaps[found]);
  }

  /** Runs a printed command to its end, and gives its standard output. */
  run(text, { page, ...options } = {}) {
    const command = this.take(text, page);
    return this.shell(command.text, { ...options, name: `${command.place}: ${command.text}` });
  }

  /** Runs every command of the block that has this text, and gives their output. */
  async runBlock(text) {
    let output = "";
    for (const { code, isDone } of this.find(text).block) if (!isDone) output += await this.run(code);
    return output;
  }

  /** Starts a printed command that stays. */
  start(text, page) {
    const command = this.take(text, page);
    return this.launch(command.text, `${command.place}: ${command.text}`);
  }

  /** Adds the block of settings that has this text to `.env`. */
  configure(text, page) {
    for (const { code } of this.find(text, page).block) {
      assert.match(code, /^[A-Z0-9_]+=\S*$/);
      appendFileSync(join(this.folder, ".env"), `${this.take(code, page).text}\n`);
    }
  }

  /** Runs a command of the test's own. */
  shell(script, { input = "", status = 0, name = script } = {}) {
    const program = this.#spawn(name, `${script}\n${KEEP_STATE}`);
    program.child.stdin.end(input);
    return program.ends(status);
  }

  /** Starts a command of the test's own. */
  launch(script, name = script) {
    return this.#spawn(name, `exec ${script}`);
  }

  #spawn(name, script) {
    const args = ["--norc", "-euo", "pipefail", "-c", `${LOAD_STATE}\n${script}`, this.#state];
    return new Program(name, args, { cwd: this.folder, env: this.env });
  }
}
