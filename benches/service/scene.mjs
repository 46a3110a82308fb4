// A server on a filled store, with Neo4j and a portal beside it.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { mkdir, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { startPortal } from "../../tests/console/portal.mjs";
import { startLegwork, WORKFLOWS } from "../lib/legwork.mjs";
import { drained, fillStore, sql } from "../lib/store.mjs";
import { props } from "./props.mjs";

/** @type {(folder: string) => Promise<{url: string, stop: () => Promise<unknown>}>} */
async function startNeo4j(folder) {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  const classes = join(process.env.LEGWORK_CACHE, "neo4j/lib/*");
  const options = ["-Xmx1g", "-XX:+UseSerialGC", "-classpath", classes, "Launcher", folder, port];
  const java = spawn("java", options, { stdio: ["ignore", "pipe", "inherit"] });
  process.once("exit", () => java.kill("SIGKILL"));
  const exited = once(java, "exit");
  const failed = exited.then(() => Promise.reject(new Error("Neo4j did not start")));
  await Promise.race([once(createInterface(java.stdout), "line"), failed]);
  return { url: `bolt://127.0.0.1:${port}`, stop: () => java.kill() && exited };
}

/** A batch of as many rows as the store has runs, all of which have succeeded. @type {(legwork: any, filled: any, rows: number) => Promise<any>} */
async function finishedBatch(legwork, { workflow, params, replay }, rows) {
  await legwork.call("POST", "/v1/queues/agent_run/pause");
  const batch = await legwork.call("POST", `${WORKFLOWS}/${workflow.id}/batches`, Array(rows).fill(params));
  sql(
    legwork,
    `SET session_replication_role = replica;
     DELETE FROM job_queue WHERE kind = 'agent_run';
     DELETE FROM jobs USING runs WHERE jobs.id = job_id AND batch_id = :'batch';
     UPDATE runs SET status = 'succeeded', held = false, result = (SELECT result FROM runs WHERE id = :'replay')
     WHERE batch_id = :'batch';
     UPDATE batches SET status = 'succeeded', succeeded = total, ended_at = now() WHERE id = :'batch';`,
    { batch: batch.id, replay: replay.id },
  );
  return batch;
}

/** @type {(legwork: any, portal: any, size: import("../lib/store.mjs").Size) => Promise<object>} */
async function fill(legwork, portal, size) {
  const filled = await fillStore(legwork, portal, size);
  await legwork.call("POST", "/v1/consistency/repair");
  const largeBatch = await finishedBatch(legwork, filled, size.runs);
  await drained(legwork, "graph_sync");
  sql(legwork, "VACUUM ANALYZE; CHECKPOINT");
  return { ...filled, largeBatch, portalUrl: portal.url };
}

/** @type {(name: string, size: import("../lib/store.mjs").Size) => Promise<any>} */
export async function openScene(name, size) {
  const kept = process.env.STORES && join(process.env.STORES, `${name}-${size.workflows}`);
  const folder = kept ?? (await mkdtemp(join(tmpdir(), "legwork-bench-")));
  await mkdir(folder, { recursive: true });
  const note = join(folder, "filled.json");
  const earlier = existsSync(note) ? JSON.parse(await readFile(note, "utf8")) : undefined;

  const portal = await startPortal(earlier && Number(new URL(earlier.portalUrl).port));
  const neo4j = await startNeo4j(join(folder, "neo4j"));
  // `benches/search` times search by meaning, since embedding this many workflows takes minutes.
  const settings = { LEGWORK_EMBEDDING_MODEL: "none", LEGWORK_NEO4J_URL: neo4j.url, LEGWORK_REPAIR_INTERVAL: "86400" };
  const legwork = await startLegwork(settings, folder);
  const filled = earlier ?? (await fill(legwork, portal, size));
  await writeFile(note, JSON.stringify(filled));

  let runsStart;
  return {
    ...legwork,
    ...filled,
    ...props(legwork, filled),
    size,
    /** @type {(wanted: boolean) => Promise<void>} */
    async letRunsStart(wanted) {
      if (wanted === runsStart) return;
      runsStart = wanted;
      if (wanted) sql(legwork, "DELETE FROM job_queue WHERE kind = 'agent_run'");
      await legwork.call("POST", `/v1/queues/agent_run/${wanted ? "resume" : "pause"}`);
    },
    async close() {
      portal.stop();
      await legwork.stop();
      await neo4j.stop();
      if (!kept) await rm(folder, { recursive: true });
    },
  };
}
