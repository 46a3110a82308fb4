// Where a workflow stands, and the changes to that.

import { call, WORKFLOWS } from "../lib/api.js";
import { isAdmin, me } from "../lib/session.js";
import { button } from "../ui/buttons.js";
import { changed, formDialog } from "../ui/dialogs.js";
import { field, textarea } from "../ui/forms.js";
import { badge } from "../ui/parts.js";

/** @type {(workflow: Workflow) => boolean} */
export const mayChange = (workflow) => isAdmin() || workflow.created_by_user_id === me.user_id;

/** @type {(workflow: Workflow) => boolean} */
export const isUsable = (workflow) => workflow.enabled && workflow.visibility === "approved";

/** Is refused if the workflow is no longer the one on the screen. @type {(workflow: Workflow, verb: string, message: string, body?: object) => Promise<void>} */
export const change = ({ id, revision }, verb, message, body) =>
  changed(call("POST", `${WORKFLOWS}/${id}/${verb}`, { revision, body }), message);

/** @type {(workflow: Workflow) => Child} */
export const stateBadges = (workflow) => [
  badge(workflow.visibility === "approved" ? (workflow.scope === "org" ? "shared" : "private") : workflow.visibility),
  !workflow.enabled && badge("disabled"),
  workflow.marketplace_published && badge("published"),
];

/** @type {(workflow: Workflow) => Child} */
export function verdictButtons(workflow) {
  function reject() {
    const reason = textarea("reason", "", { required: true });
    formDialog(
      "Reject this workflow?",
      field("Reason", reason, "Tells the author what to change."),
      "Reject",
      () => change(workflow, "reject", "Rejected.", { reason: reason.value }),
      "danger",
    );
  }
  return (
    isAdmin() && [
      button("Reject", reject),
      button("Approve", () => change(workflow, "approve", "Approved."), "primary"),
    ]
  );
}
