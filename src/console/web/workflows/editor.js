// The form for a workflow's whole definition. What it does not show, such as a step's learned effect, is kept.

import { fill, h } from "../lib/dom.js";
import { slotted, split } from "../lib/format.js";
import { button, iconButton } from "../ui/buttons.js";
import { checkbox, field, form, input, select, sideBySide, textarea } from "../ui/forms.js";
import { actions, card } from "../ui/parts.js";
import { ACTION_VALUES } from "./actions.js";

const PARAMETER_TYPES = ["string", "number", "integer", "boolean", "date", "time", "list", "file", "records"];

/**
 * @template T
 * @typedef {{ content: Child, read: () => T }} Row
 */

/**
 * @param {Definition & { scope: string, steps: string[] }} draft
 * @param {string} verb
 * @param {(edited: Definition & { scope: string }) => Promise<void>} save
 * @param {Child} cancel
 */
export function editor(draft, verb, save, cancel) {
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
  const steps = rows("step", draft.actions, { action_type: "click" }, (action) =>
    stepRow(action, draft.steps[draft.actions.indexOf(action)], "id" in draft),
  );
  const blank = { name: "", type: "string", pattern: null, required: true, secret: false, secret_name: null };
  const parameters = rows("parameter", draft.parameters, blank, parameterRow);
  const outcomes = rows("outcome", draft.outcomes, { name: "", text: null }, outcomeRow);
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
    card("Parameters", parameters.content, { about: "A step uses one as {{name}}." }),
    card("Steps", steps.content),
    card("Outcomes", outcomes.content, { about: "Ends that are an answer and no fault, such as “No such customer”." }),
  ];
  const submit = () =>
    save({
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
      actions: steps.read(),
      outcomes: outcomes.read(),
    });
  return Object.assign(form(fields, verb, submit, { beside: cancel }), { className: "editor" });
}

/** A list whose items can be added, moved and removed. @type {<T>(noun: string, items: T[], blank: T, draw: (item: T) => Row<T>) => Row<T[]>} */
function rows(noun, items, blank, draw) {
  const list = h("ol", "rows");
  const readers = new WeakMap();
  /** @param {typeof blank} item */
  function add(item) {
    const { content, read } = draw(item);
    const row = h("li");
    // The neighbour is moved, so that the pressed button keeps the focus.
    const buttons = actions(
      iconButton("up", `Move this ${noun} up`, () => row.previousSibling && row.after(row.previousSibling)),
      iconButton("down", `Move this ${noun} down`, () => row.nextSibling && row.before(row.nextSibling)),
      iconButton("close", `Remove this ${noun}`, () => row.remove()),
    );
    readers.set(row, read);
    return list.appendChild(fill(row, h("div", "row-fields", content), buttons));
  }
  for (const item of items) add(item);
  const addBlank = () => /** @type {HTMLElement} */ (add(blank).querySelector("input, select")).focus();
  return {
    content: [list, actions(button(`Add ${noun}`, addBlank, "small"))],
    read: () => [...list.children].map((row) => readers.get(row)()),
  };
}

/** @type {(action: Action, words: string | undefined, isSaved: boolean) => Row<Action>} */
function stepRow(action, words, isSaved) {
  // A block's own steps are written in JSON; here they keep their kind.
  const type = select("", Object.keys({ ...ACTION_VALUES, [action.action_type]: "" }), action.action_type);
  // Only an edit of a saved workflow makes a step forget its element, and go by a new selector.
  const target = input("", { value: action.target, class: "mono", readonly: !isSaved && "elements" in action });
  const value = textarea("", [action.value ?? ""].flat().join("\n"), { rows: 1 });
  const shown = value.value;
  function readValue() {
    if (value.value === shown) return action.value;
    if (Array.isArray(action.value)) return split(value.value);
    return value.value || (type.value === "type" ? "" : undefined);
  }
  return {
    content: [
      words && h("p", {}, slotted(words)),
      sideBySide(field("Action", type), field("Selector", target), field("Value", value)),
    ],
    read: () => ({ ...action, action_type: type.value, target: target.value || undefined, value: readValue() }),
  };
}

/** @type {(parameter: Parameter) => Row<Parameter>} */
function parameterRow(parameter) {
  const name = input("", { value: parameter.name, required: true, class: "mono" });
  const type = select("", PARAMETER_TYPES, parameter.type);
  const pattern = input("", { value: parameter.pattern, class: "mono" });
  const [required, secret] = [checkbox("", parameter.required), checkbox("", parameter.secret)];
  const stored = input("", { value: parameter.secret_name, class: "mono" });
  const storedField = Object.assign(field("Stored secret", stored), { hidden: !secret.checked });
  secret.addEventListener("change", () => storedField.toggleAttribute("hidden", !secret.checked));
  return {
    content: [
      sideBySide(field("Parameter", name), field("Type", type), field("Pattern", pattern), storedField),
      actions(field("Required", required), field("Secret", secret)),
    ],
    read: () => ({
      ...parameter,
      name: name.value,
      type: type.value,
      pattern: pattern.value || null,
      required: required.checked,
      secret: secret.checked,
      secret_name: (secret.checked && stored.value) || null,
    }),
  };
}

/** @type {(outcome: Outcome) => Row<Outcome>} */
function outcomeRow(outcome) {
  const [name, text] = [
    input("", { value: outcome.name, required: true, class: "mono" }),
    input("", { value: outcome.text }),
  ];
  return {
    content: sideBySide(field("Outcome", name), field("The page then says", text)),
    read: () => ({ ...outcome, name: name.value, text: text.value || null }),
  };
}
