// Saying what became of a run that may have changed something.

import { post } from "../lib/api.js";
import { button } from "../ui/buttons.js";
import { confirmButton } from "../ui/dialogs.js";

/** @type {(run: Pick<Run, "status" | "write_status">) => boolean} */
export const isInDoubt = ({ status, write_status }) =>
  status === "needs_review" || (["failed", "cancelled"].includes(status) && write_status !== "unwritten");

/** @typedef {(settling: Promise<unknown>) => unknown} Then */

/** @type {(runId: string, then: Then, variant?: string) => Record<"done" | "notDone" | "again", HTMLElement>} */
export function settleButtons(runId, then, variant) {
  /** @type {(outcome: string) => () => unknown} */
  const resolve = (outcome) => () => then(post(`/v1/runs/${runId}/resolve`, { outcome }));
  const risk = "If the first attempt went through, its change is made twice.";
  return {
    done: button("It went through", resolve("succeeded"), variant),
    notDone: button("It did not", resolve("failed"), variant),
    again: confirmButton("Run again", "Run it again from the start?", risk, resolve("retry"), variant),
  };
}
