// Starts `legwork up` in a temporary folder, and gives a client for it.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { Agent, request } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

export const WORKFLOWS = "/v1/learned-workflows";

/**
 * @param {Record<string, string>} [settings] Environment variables.
 * @param {string} [folder] A data folder to start on and to keep; by default a temporary one.
 */
export async function startLegwork(settings = {}, folder = undefined) {
  const dataDir = folder ?? (await mkdtemp(join(tmpdir(), "legwork-bench-")));
  const env = {
    ...process.env,
    LEGWORK_DATA_DIR: dataDir,
    LEGWORK_LISTEN: "127.0.0.1:0",
    LEGWORK_ALLOW_HOSTS: "127.0.0.0/8,localhost",
    LEGWORK_MODEL: "none",
    LEGWORK_LOG: process.env.LEGWORK_LOG ?? "warn",
    ...settings,
  };
  const server = spawn(process.env.LEGWORK_BINARY ?? "legwork", ["up"], { env, stdio: ["ignore", "pipe", "inherit"] });
  process.once("exit", () => server.kill("SIGKILL"));
  const exited = once(server, "exit");
  const listening = once(createInterface(server.stdout), "line");
  await Promise.race([listening, exited.then(() => Promise.reject(new Error("legwork did not start")))]);
  const { url, token } = JSON.parse(await readFile(join(dataDir, "client.json"), "utf8"));
  return {
    ...connect(url, token),
    pid: server.pid,
    dataDir,
    async stop() {
      server.kill("SIGTERM");
      // A second signal ends it without waiting for runs that were left waiting.
      const impatient = setTimeout(() => server.kill("SIGTERM"), 5000);
      await exited;
      clearTimeout(impatient);
      if (!folder) await rm(dataDir, { recursive: true, force: true, maxRetries: 20 });
    },
  };
}

/**
 * @param {string} url
 * @param {string} token
 */
export function connect(url, token) {
  const agent = new Agent({ keepAlive: true });

  /**
   * Gives any answer as it came. A body that is no string is sent as JSON.
   * @type {(method: string, path: string, body?: unknown, more?: object) => Promise<{status: number, type: string, bytes: Buffer}>}
   */
  async function send(method, path, body, more) {
    const headers = { authorization: `Bearer ${token}`, "content-type": "application/json", ...more };
    const sent = request(url + path, { method, headers, agent }).end(
      typeof body === "string" ? body : JSON.stringify(body),
    );
    const [response] = await once(sent, "response");
    const bytes = Buffer.concat(await response.toArray());
    return { status: response.statusCode, type: response.headers["content-type"] ?? "", bytes };
  }

  /** @type {(method: string, path: string, body?: unknown) => Promise<any>} */
  async function call(method, path, body) {
    const { status, bytes } = await send(method, path, body);
    if (status >= 400) throw new Error(`${method} ${path}: ${status} ${bytes}`);
    return bytes.length > 0 ? JSON.parse(bytes) : null;
  }

  /** The run once it has ended or waits for its caller. @type {(run: any) => Promise<any>} */
  const settled = async (run) =>
    ["queued", "running"].includes(run.status) ? settled(await call("GET", `/v1/runs/${run.id}?wait=60`)) : run;

  /** @type {(body: object) => Promise<any>} */
  const submit = async (body) => settled(await call("POST", "/v1/runs?wait=60", body));

  /** Posts an action, which must work. @type {(run: any, action: object) => Promise<any>} */
  async function act(run, action) {
    const next = await call("POST", `/v1/runs/${run.id}/actions`, action);
    const error = next.last_error ?? next.error;
    if (error) throw new Error(`${JSON.stringify(action)}: ${error.message}`);
    return next;
  }

  /** Does a task through the `caller` driver. @type {(task: string, url: string, actions: object[]) => Promise<any>} */
  async function demonstrate(task, url, actions) {
    let run = await submit({ task, url, driver: "caller" });
    for (const action of [...actions, { action_type: "finish" }]) run = await act(run, action);
    return run;
  }

  /** The workflow saved from a run. @type {(run: any) => Promise<any>} */
  async function learn(run) {
    const job = await call("POST", `${WORKFLOWS}/synthesize-from-run/${run.id}?wait=60`, { save: true });
    if (job.status !== "succeeded") throw new Error(`synthesis: ${JSON.stringify(job.errors)}`);
    return call("GET", `${WORKFLOWS}/${job.result.workflow_id}`);
  }

  /** @type {(workflow: any, body: object) => Promise<any>} */
  const invoke = async (workflow, body) =>
    settled(await call("POST", `${WORKFLOWS}/${workflow.id}/invoke?wait=60`, body));

  return { url, token, send, call, settled, submit, act, demonstrate, learn, invoke };
}
