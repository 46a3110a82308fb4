// The peers that are written in Python. Each answers one JSON line with another.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

/** @type {(name: string, environment: string, script: string) => () => Promise<import("../bench.mjs").Contender>} */
const peer = (name, environment, script) => async () => {
  const python = join(process.env.LEGWORK_CACHE, "bench", environment, "bin/python");
  const stdio = ["pipe", "ignore", process.env.VERBOSE ? "inherit" : "ignore", "pipe"];
  const child = spawn(python, ["-B", fileURLToPath(new URL(script, import.meta.url))], { stdio });
  const answers = createInterface(child.stdio[3])[Symbol.asyncIterator]();
  async function ask(request) {
    child.stdin.write(`${JSON.stringify(request)}\n`);
    const { value, done } = await answers.next();
    if (done) throw new Error(`${name} ended`);
    return JSON.parse(value);
  }
  return {
    name,
    isSlow: true,
    async learn(task, url) {
      const { error } = await ask({
        task: task.name,
        url,
        steps: task.steps.filter((step) => step.action !== "extract"),
      });
      if (error) throw new Error(error);
      return async (address) => {
        const { error: why } = await ask({ task: task.name, url: address });
        return { claimsSuccess: !why, why };
      };
    },
    close() {
      child.stdin.end();
      return once(child, "exit");
    },
  };
};

export const browserUse = peer("browser-use history", "browser-use", "with_browser_use.py");
export const openAdapt = peer("OpenAdapt flow", "openadapt", "with_openadapt.py");
