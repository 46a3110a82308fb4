// The form for a workflow's whole definition. What it does not show, such as a step's learned effect, is kept.

import { split } from "../lib/format.js";
import { UNSAVED } from "../lib/router.js";
import { checkbox, field, form, input, select, sideBySide, textarea } from "../ui/forms.js";
import { card } from "../ui/parts.js";
import { parameterRows } from "./parameters.js";
import { rows } from "./rows.js";
import { stepRows } from "./steps.js";

/**
 * @param {Definition & { scope: string, steps: string[] }} draft
 * @param {string} verb
 * @param {(edited: object) => Promise<void>} save
 * @param {Child} beside Goes next to the button that saves.
 * @param {(number: number) => unknown} [repoint] For a workflow that is saved.
 */
export function editor(draft, verb, save, beside, repoint) {
  const name = input("name", { value: draft.name, required: true, class: "mono" });
  const title = input("display_name", { value: draft.display_name });
  const description = textarea("description", draft.description);
  const instruction = textarea("instruction", draft.instruction, { rows: 3 });
  const skill = textarea("skill_prompt", draft.skill_prompt, { rows: 3 });
  const origins = textarea("origins", draft.origins.join("\n"), { rows: 1 });
  const portal = input("portal", { value: draft.portal });
  const tags = input("tags", { value: draft.tags.join(", ") });
  const scope = select(
    "scope",
    [
      ["user", "Only me"],
      ["org", "My organization, once approved"],
    ],
    draft.scope,
  );
  const readOnly = checkbox("read_only", draft.read_only);
  /** @param {string} url */
  function allowOrigin(url) {
    const origin = URL.parse(url)?.origin ?? "";
    const known = split(origins.value);
    if (/^https?:[^{]*$/.test(origin) && known.length && !known.includes(origin)) origins.value += `\n${origin}`;
  }
  const steps = stepRows(draft.actions, draft.steps, repoint, allowOrigin);
  const parameters = parameterRows(draft.parameters);
  const outcomeGroups = draft.outcomes.map((outcome) => [outcome]);
  const outcomes = rows("outcomes", "outcome", outcomeGroups, outcomeRow, {
    blanks: { "Add outcome": [{ name: "", text: null }] },
  });
  const fields = [
    card("About", [
      sideBySide(field("Title", title), field("Name", name, "In snake_case. Agents call it by this.")),
      field("Description", description),
      sideBySide(
        field("Instruction", instruction, "A task in these words replays it with no model."),
        field("When an agent should call it", skill),
      ),
      sideBySide(
        field("Origins", origins, "Where it may navigate and type; one a line."),
        field("Who may use it", scope),
      ),
      sideBySide(field("Portal", portal), field("Tags", tags, "Separated by commas.")),
      field("It changes nothing", readOnly, "An interrupted run may then start again by itself."),
    ]),
    card("Parameters", parameters.content, {
      about: "A step uses one as {{name}}. A new name takes its place everywhere as you save.",
    }),
    card("Steps", steps.content),
    card("Outcomes", outcomes.content, { about: "Ends that are an answer and no fault, such as “No such customer”." }),
  ];
  async function submit() {
    await save({
      name: name.value.trim(),
      display_name: title.value || null,
      description: description.value || null,
      instruction: instruction.value || null,
      skill_prompt: skill.value || null,
      origins: split(origins.value),
      portal: portal.value || null,
      tags: split(tags.value, ","),
      scope: scope.value,
      read_only: readOnly.checked,
      parameters: parameters.read(),
      rename_parameters: parameters.newNames(),
      actions: steps.read(),
      outcomes: outcomes.read(),
    });
    element.removeAttribute(UNSAVED);
  }
  const element = Object.assign(form(fields, verb, submit, { beside }), { className: "editor" });
  element.addEventListener("change", ({ target }) => {
    if (target instanceof HTMLInputElement && target.name.endsWith(".expect.writes") && target.checked)
      readOnly.checked = false;
  });
  for (const event of ["input", "change"]) element.addEventListener(event, () => element.setAttribute(UNSAVED, ""));
  return element;
}

/** @type {(group: Outcome[]) => import("./rows.js").Row<Outcome>} */
function outcomeRow([outcome]) {
  const name = input("name", { value: outcome.name, required: true, class: "mono" });
  const text = input("text", { value: outcome.text });
  return {
    content: sideBySide(field("Outcome", name), field("The page then says", text)),
    read: () => [{ ...outcome, name: name.value, text: text.value || null }],
  };
}
