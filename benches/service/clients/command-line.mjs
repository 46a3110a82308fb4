// The commands, each timed from its start to its exit.

import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { clocked } from "../cases.mjs";
import cases from "../commands.mjs";

/** Servers and their upkeep, and `record`, which waits for a person. */
const NOT_CLIENTS = [
  "up",
  "serve",
  "work",
  "migrate",
  "backup",
  "restore",
  "rotate-key",
  "doctor",
  "demo",
  "record",
  "help",
];

/** @type {(scene: any) => Promise<import("../cases.mjs").Client>} */
export async function commandLine({ dataDir }) {
  /** @type {(words: string[], input?: string) => Promise<string>} */
  async function legwork(words, input) {
    const options = { cwd: dataDir, env: { LEGWORK_DATA_DIR: dataDir }, maxBuffer: 1 << 28 };
    const running = promisify(execFile)(process.env.LEGWORK_BINARY, words, options);
    running.child.stdin.end(input);
    return (await running).stdout;
  }
  /** @type {(words: string[]) => Promise<string[]>} */
  async function commandsUnder(words) {
    const listed = (await legwork([...words, "--help"])).match(/^Commands:\n(.*?)\n\n/ms)?.[1];
    if (!listed) return [words.join(" ")];
    const names = listed.match(/(?<=^ {2})\S+/gm).filter((name) => !NOT_CLIENTS.includes(name));
    return (await Promise.all(names.map((name) => commandsUnder([...words, name])))).flat();
  }
  return {
    name: "Commands",
    offered: await commandsUnder([]),
    cases,
    call(name, words) {
      const input = words.find((word) => word.input)?.input;
      const given = words.filter((word) => !word.input);
      return clocked(() => legwork([...name.split(": ")[0].split(" "), ...given], input));
    },
  };
}
