// The titles of workflows that runs, batches and schedules name by id.

import { get, Problem, WORKFLOWS } from "../lib/api.js";
import { titleOf } from "../lib/format.js";

/** @type {Map<string, Promise<string>>} */
const titles = new Map();

/** @param {Workflow} workflow */
export function rememberTitle(workflow) {
  titles.set(workflow.id, Promise.resolve(titleOf(workflow)));
}

/** @type {(id: string) => Promise<string>} */
export function workflowTitle(id) {
  /** @param {unknown} error */
  function unknown(error) {
    if (error instanceof Problem && error.status === 404) return "A deleted or private workflow";
    titles.delete(id);
    throw error;
  }
  const title = titles.get(id) ?? get(`${WORKFLOWS}/${id}`).then(titleOf, unknown);
  titles.set(id, title);
  return title;
}
