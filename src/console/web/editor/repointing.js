// Giving a step another element, by showing it in a run.

import { post, WORKFLOWS } from "../lib/api.js";
import { go, UNSAVED } from "../lib/router.js";
import { formDialog } from "../ui/dialogs.js";
import { muted } from "../ui/parts.js";
import { runFields } from "../workflows/invoke.js";

/** @type {(workflow: Workflow, number: number) => Promise<void>} */
export async function repoint(workflow, number) {
  if (document.querySelector(`[${UNSAVED}]`)) throw new Error("save your changes first");
  const { fields, read } = await runFields(workflow);
  const about = muted(
    "The workflow runs up to this step, and you pick the element on the page. It then goes on to its end, " +
      "and really saves what it saves, so use a case that needs doing.",
  );
  formDialog(`Show step ${number} on the page`, [about, fields], "Run", async () => {
    const run = await post(`${WORKFLOWS}/${workflow.id}/invoke`, { params: await read(), repoint_step: number });
    go(`/runs/${run.id}`);
  });
}
