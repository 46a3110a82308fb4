// Legwork, through its API: one demonstration for each branch, then `invoke`.

import { startLegwork, WORKFLOWS } from "../lib/legwork.mjs";
import { judge } from "./judge.mjs";
import { leaksOf, parametersOf } from "./parameters.mjs";

const ACCIDENTS = ["page_crashed", "browser_unavailable", "timeout", "navigation_failed"];

/** @type {(run: any) => import("./judge.mjs").Report} */
export const reportOf = ({ status, outcome, output, error }) => ({
  hasFailed: status !== "succeeded",
  outcome,
  output: output ?? {},
  error: error ? `${error.code} at step ${error.step}: ${error.message}` : undefined,
});

/** The number of the first step that uses one of the task's values. */
function firstVaryingStep({ actions, instruction }) {
  const slots = instruction?.match(/\{\{\w+/g) ?? [];
  return actions.findIndex(({ expect, ...action }) => slots.some((slot) => JSON.stringify(action).includes(slot))) + 1;
}

/** @type {(settings?: Record<string, string>) => Promise<import("./bench.mjs").Contender & {server: any}>} */
export async function legwork(settings) {
  const server = await startLegwork(settings);

  const storePassword = ({ url, password }) =>
    server.call("PUT", "/v1/secrets/password", { value: password, origins: [new URL(url).origin] });

  async function keep(run, notes) {
    if (process.env.DUMP)
      notes.runs.push({ ...run, steps: (await server.call("GET", `/v1/runs/${run.id}/steps`)).items });
  }

  async function demonstrate(app, task, { values, steps }, notes) {
    let run;
    const { verdict, why } = await judge(app, task, values, async () => {
      run = await server.submit({ task: task.sentence(values), url: app.url, driver: "caller" });
      try {
        for (const [action_type, target, value] of [...steps, ["finish"]])
          run = await server.act(run, { action_type, target: target ?? undefined, value });
      } finally {
        run = await server.call("GET", `/v1/runs/${run.id}`);
        await keep(run, notes);
        if (run.status === "waiting") await server.call("POST", `/v1/runs/${run.id}/cancel`);
      }
      return reportOf(run);
    });
    // A loop is shown on its first rows only, so what it read is not yet the whole answer.
    const isPartial = why?.startsWith("untrue records");
    if (verdict !== "right" && !isPartial) throw new Error(`the demonstration did not do the task: ${why}`);
    return run;
  }

  async function synthesize([first, ...others]) {
    const body = { save: true, other_run_ids: others.map(({ id }) => id) };
    const job = await server.call("POST", `${WORKFLOWS}/synthesize-from-run/${first.id}?wait=60`, body);
    if (job.status !== "succeeded") throw new Error(`synthesis: ${JSON.stringify(job.errors)}`);
    return server.call("GET", `${WORKFLOWS}/${job.result.workflow_id}`);
  }

  async function learn(app, task, notes) {
    await storePassword(app);
    const demos = [{ values: task.demo, steps: task.steps }, ...(task.otherDemos ?? [])].map(({ values, steps }) => ({
      values,
      steps: Array.isArray(steps) ? steps : steps(values),
    }));
    const runs = [];
    for (const demo of demos) runs.push(await demonstrate(app, task, demo, notes));
    const workflow = await synthesize(runs);
    const typed = demos.flatMap(({ steps }) => steps.filter(([action]) => action === "type").map(([, , text]) => text));
    const personal = [app.seeded, app.user, app.password, typed.filter((text) => !String(text).includes("{{"))];
    Object.assign(notes, { workflow, leaks: leaksOf(workflow, personal) });
    const paramsFor = parametersOf(workflow, task, app.user);

    return async (instance, values) => {
      await storePassword(instance);
      const url = instance === app ? undefined : instance.url;
      const body = { params: paramsFor(values), url, screenshots: "on_failure" };
      const { status, bytes } = await server.send("POST", `${WORKFLOWS}/${workflow.id}/invoke?wait=60`, body);
      if (status >= 400) return { hasFailed: true, output: {}, error: `${status} ${bytes}` };
      const run = await server.settled(JSON.parse(bytes));
      await keep(run, notes);
      const { error } = run;
      const isAccident = Boolean(error) && (ACCIDENTS.includes(error.code) || error.step < firstVaryingStep(workflow));
      return { ...reportOf(run), isAccident };
    };
  }

  return { name: "Legwork", takes: () => true, learn, server, close: server.stop };
}
