// A workflow's parameters in the editor.

import { split } from "../lib/format.js";
import { checkbox, field, input, select, sideBySide } from "../ui/forms.js";
import { actions } from "../ui/parts.js";
import { rows } from "./rows.js";

const TYPES = ["string", "number", "integer", "boolean", "date", "time", "list", "file", "records"];
/** @type {Parameter} */
const BLANK = { name: "", type: "string", pattern: null, required: true, secret: false, secret_name: null };

/** A parameter is read under the name that it had, and `newNames` gives those that were changed. @param {Parameter[]} parameters */
export function parameterRows(parameters) {
  /** @type {Map<string, HTMLInputElement>} */
  const nameBoxes = new Map();
  /** @type {(group: Parameter[]) => import("./rows.js").Row<Parameter>} */
  function draw([parameter]) {
    const name = input("name", { value: parameter.name, required: true, class: "mono" });
    if (parameter.name) nameBoxes.set(parameter.name, name);
    name.dataset.path = `rename_parameters.${parameter.name}`;
    const type = select("type", TYPES, parameter.type);
    const pattern = input("pattern", { value: parameter.pattern, class: "mono" });
    const aliases = input("aliases", { value: parameter.aliases?.join(", "), class: "mono" });
    const [required, secret] = [checkbox("required", parameter.required), checkbox("secret", parameter.secret)];
    const stored = input("secret_name", { value: parameter.secret_name, class: "mono" });
    const storedField = Object.assign(field("Stored secret", stored), { hidden: !secret.checked });
    secret.addEventListener("change", () => storedField.toggleAttribute("hidden", !secret.checked));
    const read = () => ({
      ...parameter,
      name: parameter.name || name.value.trim(),
      aliases: aliases.value.trim() ? split(aliases.value, ",") : undefined,
      type: /** @type {Parameter["type"]} */ (type.value),
      pattern: pattern.value || null,
      required: required.checked,
      secret: secret.checked,
      secret_name: (secret.checked && stored.value) || null,
    });
    const named = [field("Parameter", name), field("Also called", aliases)];
    return {
      content: [
        sideBySide(named, field("Type", type), field("Pattern", pattern), storedField),
        actions(field("Required", required), field("Secret", secret)),
      ],
      read: () => [read()],
    };
  }
  const groups = parameters.map((parameter) => [parameter]);
  const list = rows("parameters", "parameter", groups, draw, { blanks: { "Add parameter": [BLANK] } });
  function newNames() {
    const changed = [...nameBoxes].filter(([old, box]) => box.isConnected && box.value.trim() !== old);
    return changed.length ? Object.fromEntries(changed.map(([old, box]) => [old, box.value.trim()])) : undefined;
  }
  return { ...list, newNames };
}
