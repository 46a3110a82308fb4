// Legwork, through its API. Each case gets a fresh copy of the workflow, so that no heal carries over.

import { startLegwork, WORKFLOWS } from "../../lib/legwork.mjs";

/** @type {(stepTimeout: number) => Promise<import("../bench.mjs").Contender>} */
export async function legwork(stepTimeout) {
  const server = await startLegwork({ LEGWORK_STEP_TIMEOUT: String(stepTimeout / 1000) });
  let copies = 0;
  return {
    name: "Legwork",
    takesNewValues: true,
    async learn(task, url) {
      const [given, next] = task.values;
      const actions = task.steps.map(({ action, selector, value }) => ({
        action_type: action,
        target: selector,
        value,
      }));
      const workflow = await server.learn(await server.demonstrate(task.task(given), url, actions));
      // The instruction says which parameter each new value is for.
      const names = [...workflow.instruction.matchAll(/\{\{(\w+)[^}]*\}\}/g)].map(([, name]) => name);
      const fixed = workflow.instruction
        .split(/\{\{[^}]*\}\}/)
        .map((words) => words.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&"));
      const [, ...found] = new RegExp(`^${fixed.join("(.+?)")}$`).exec(task.task(next)) ?? [];
      const params = Object.fromEntries(found.map((value, at) => [names[at], value]));
      return async (address) => {
        const copy = await server.call("POST", WORKFLOWS, { ...definitionOf(workflow), name: `copy_${copies++}` });
        const run = await server.invoke(copy, { params, url: address, screenshots: "on_failure" });
        const why = run.error?.message ?? run.outcome;
        if (why && process.env.VERBOSE === "2") {
          const { items } = await server.call("GET", `/v1/runs/${run.id}/steps`);
          console.log(
            items.at(-1)?.observation,
            JSON.stringify([copy.actions[run.error?.step - 1], run.error?.candidates]),
          );
        }
        return { claimsSuccess: run.status === "succeeded" && !run.outcome, output: run.output ?? undefined, why };
      };
    },
    close: server.stop,
  };
}

const definitionOf = ({ parameters, actions, origins, outcomes, read_only }) => ({
  parameters,
  actions,
  origins,
  outcomes,
  read_only,
});
