// Chooses applications by the command's arguments, and starts fresh instances of them.

import { once } from "node:events";
import { mkdtemp, readdir, rm } from "node:fs/promises";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { QUICK } from "../../lib/measure.mjs";

const APPLICATIONS = new URL("../applications/", import.meta.url);

// An exit, unlike a signal, stops the servers.
for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => process.exit(1));

/** One below the ports of outgoing connections, which could take it while an application starts. */
async function freePort() {
  const port = 20_000 + Math.floor(Math.random() * 12_000);
  const probe = createServer().listen(port, "127.0.0.1");
  if (!(await once(probe, "listening").catch(() => false))) return freePort();
  await once(probe.close(), "close");
  return port;
}

/** Runs `work` on a fresh instance. */
export async function withInstance(application, release, work) {
  const folder = await mkdtemp(join(tmpdir(), "legwork-app-"));
  let app;
  try {
    app = await application.start({ folder, port: await freePort(), release });
    await work(app);
  } finally {
    await app?.stop();
    await rm(folder, { recursive: true, force: true, maxRetries: 20 });
  }
}

/** Each argument is `app` or `app:task,task`. @param {string[]} args */
export async function choose(args) {
  const files = (await readdir(APPLICATIONS)).filter((file) => file.endsWith(".mjs"));
  const names = files.map((file) => basename(file, ".mjs")).sort();
  const wanted = args.length > 0 ? args : QUICK ? ["gitea"] : names;
  return Promise.all(
    wanted.map(async (argument) => {
      const [name, tasks] = argument.split(":");
      if (!names.includes(name)) throw new Error(`no application ${name}; there are ${names.join(", ")}`);
      return { name, only: tasks?.split(","), application: (await import(`${APPLICATIONS}${name}.mjs`)).default };
    }),
  );
}
