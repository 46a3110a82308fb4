// Installs an application's packages into its folder of the cache, once.

import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { run } from "./programs.mjs";

const ENV = fileURLToPath(new URL("../../lib/env.sh", import.meta.url));

/** Calls a function of env.sh. @type {(...call: string[]) => Promise<string>} */
const shell = (...call) => run(["bash", "-c", 'source "$0"; "$@"', ENV, ...call]);

/** @type {(name: string) => string} */
export const home = (name) => join(process.env.LEGWORK_CACHE, "bench/apps", name);

/** @type {(name: string, spec: string) => Promise<unknown>} */
export const conda = (name, spec) => shell("conda_program", home(name), spec);

/** Makes `home(name)` a Python environment. @type {(name: string, ...specs: string[]) => Promise<unknown>} */
export const pip = (name, ...specs) => shell("pip_peers", `apps/${name}`, ...specs);

/** @type {(name: string, ...specs: string[]) => Promise<unknown>} */
export const npm = (name, ...specs) => shell("npm_peers", `apps/${name}`, ...specs);

/** Installs those of Debian's packages that the system lacks. @param {string[]} names */
export async function apt(...names) {
  if (await run(["dpkg", "--status", ...names]).catch(() => false)) return;
  const root = process.getuid() === 0 ? [] : ["sudo"];
  const get = [...root, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", "-o", "DPkg::Lock::Timeout=600"];
  await run([...get, "update"]);
  await run([...get, "install", "--no-install-recommends", ...names]);
}

/**
 * Fills `home(name)` from empty, unless that was done for this version.
 * @type {(name: string, version: string, fill: (folder: string) => Promise<unknown>) => Promise<void>}
 */
export async function prepare(name, version, fill) {
  const folder = home(name);
  const stamp = join(folder, "prepared");
  if ((await readFile(stamp, "utf8").catch(() => null)) === version) return;
  await rm(folder, { recursive: true, force: true });
  await mkdir(folder, { recursive: true });
  await fill(folder);
  await writeFile(stamp, version);
}
