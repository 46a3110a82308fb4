// Editing a saved workflow.

import { call, get, WORKFLOWS } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { count, label, titleOf } from "../lib/format.js";
import { go } from "../lib/router.js";
import { schedulesOf } from "../settings/schedules.js";
import { link, toast } from "../ui/buttons.js";
import { notice, pageHead } from "../ui/parts.js";
import { editor } from "./form.js";
import { repoint } from "./repointing.js";

/** The fields of `edited` that differ from the workflow's. @type {(edited: object, workflow: object) => [string, unknown][]} */
function differences(edited, workflow) {
  const before = new Map(Object.entries(workflow));
  return Object.entries(edited).filter(([name, value]) => JSON.stringify(value) !== JSON.stringify(before.get(name)));
}

/** @type {(workflow: Workflow, path: string) => Promise<Child>} */
export async function editPage(workflow, path) {
  const url = `${WORKFLOWS}/${workflow.id}`;
  let seen = workflow;
  /** @param {object} edited */
  async function save(edited) {
    const changes = Object.fromEntries(differences(edited, workflow));
    /** @type {Workflow} */
    const latest = await get(url);
    const clashes = differences(latest, seen).filter(([name]) => name in changes);
    seen = latest;
    if (clashes.length) {
      const names = clashes.map(([name]) => label(name === "actions" ? "steps" : name).toLowerCase()).join(", ");
      throw new Error(
        `someone, or a run that healed it, has changed its ${names} meanwhile. Save again to keep yours.`,
      );
    }
    const saved = await call("PATCH", url, { body: changes, revision: latest.revision });
    toast(saved.revision === latest.revision ? "Nothing was changed." : "The changes are saved.");
    go(path);
  }
  const about = `Version ${workflow.current_version} is kept, and can be restored.`;
  const scheduled = (await schedulesOf(workflow.id)).length;
  const warning = "A new name for a parameter carries through. A parameter that you add needs a value in each of them.";
  return [
    pageHead("Edit workflow", { back: [titleOf(workflow), path], about }),
    scheduled > 0 && notice("warn", `It runs on ${count(scheduled, "schedule")}`, h("p", {}, warning)),
    editor(workflow, "Save changes", save, link("Cancel", path, "button"), (number) => repoint(workflow, number)),
  ];
}
