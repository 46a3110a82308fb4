// Runs programs: to their end, or as a server.

import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";

const START_SECONDS = 300;

/**
 * What the program printed. It must succeed.
 * @param {string[]} command
 * @param {import("node:child_process").ExecFileOptions & {input?: string}} [options]
 */
export async function run([program, ...args], { input, ...options } = {}) {
  const running = promisify(execFile)(program, args, { maxBuffer: 2 ** 28, ...options });
  running.child.stdin.on("error", () => {}).end(input);
  return String((await running).stdout);
}

/**
 * Starts a server, and waits until `url` answers. Its output goes to server.log in `cwd`.
 * @param {string[]} command
 * @param {string} url
 * @param {import("node:child_process").SpawnOptions & {cwd: string}} options
 * @returns {Promise<() => Promise<void>>} Stops it, with its children.
 */
export async function serve([program, ...args], url, options) {
  const path = join(options.cwd, "server.log");
  const log = openSync(path, "a");
  const server = spawn(program, args, { ...options, detached: true, stdio: ["ignore", log, log] });
  closeSync(log);
  await once(server, "spawn");
  const exited = once(server, "exit");
  const isRunning = () => server.exitCode === null && server.signalCode === null;
  const kill = () => isRunning() && process.kill(-server.pid, "SIGKILL");
  process.once("exit", kill);
  async function stop() {
    process.off("exit", kill);
    kill();
    await exited;
  }
  for (const deadline = Date.now() + START_SECONDS * 1000; isRunning() && Date.now() < deadline; await sleep(200)) {
    const answer = await fetch(url, { redirect: "manual" }).catch(() => null);
    await answer?.body?.cancel();
    if (answer && answer.status < 500) return stop;
  }
  await stop();
  throw new Error(`${program} did not start: ${(await readFile(path, "utf8")).slice(-3000)}`);
}
