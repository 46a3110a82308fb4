// Editing a saved workflow.

import { call, get, WORKFLOWS } from "../lib/api.js";
import { label, titleOf } from "../lib/format.js";
import { go } from "../lib/router.js";
import { link, toast } from "../ui/buttons.js";
import { pageHead } from "../ui/parts.js";
import { editor } from "./form.js";

/** The fields of `edited` that differ from the workflow's. @type {(edited: object, workflow: object) => [string, unknown][]} */
function differences(edited, workflow) {
  const before = new Map(Object.entries(workflow));
  return Object.entries(edited).filter(([name, value]) => JSON.stringify(value) !== JSON.stringify(before.get(name)));
}

/** @type {(workflow: Workflow, path: string) => Child} */
export function editPage(workflow, path) {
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
  return [
    pageHead("Edit workflow", { back: [titleOf(workflow), path], about }),
    editor(workflow, "Save changes", save, link("Cancel", path, "button")),
  ];
}
