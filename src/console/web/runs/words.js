// What is said of a run, in a list and on its own page.

import { duration } from "../lib/format.js";
import { workflowTitle } from "../workflows/titles.js";

/** @type {Record<string, string>} */
export const DRIVERS = { model: "Model", workflow: "Workflow", caller: "Caller", recording: "Recording" };

/** @type {(run: Run) => boolean} */
export const hasEnded = (run) => !["queued", "running", "waiting"].includes(run.status);

/** @type {(run: Run) => Promise<string>} */
export const runTitle = async (run) =>
  run.task ||
  (run.workflow_id ? workflowTitle(run.workflow_id) : run.driver === "recording" ? "A taught task" : "Untitled run");

/** @type {(run: Run) => string | null | undefined} */
export const timeTaken = ({ started_at, ended_at }) =>
  started_at && ended_at && duration((Date.parse(ended_at) - Date.parse(started_at)) / 1000);
