// What a workflow or a listing does, for someone who must decide whether to trust it.

import { h } from "../lib/dom.js";
import { slotted } from "../lib/format.js";
import { badge, chips, facts } from "../ui/parts.js";

/** @type {(steps: string[]) => HTMLElement} */
export const stepList = (steps) =>
  h(
    "ol",
    "steps",
    steps.map((step) => h("li", {}, h("span", {}, slotted(step)))),
  );

/** A listing says whether its steps may write, whatever its author claims. @type {(definition: Definition & { writes?: boolean }) => HTMLElement} */
export function powers({ origins, parameters, read_only, writes = !read_only }) {
  const secrets = parameters
    .filter((parameter) => parameter.secret)
    .map(({ name, secret_name }) => secret_name ?? name);
  return facts([
    ["Effect", badge(writes ? "may_write" : "read_only")],
    ["Goes to", chips(origins) || "Nowhere"],
    ["Takes", chips(parameters.filter((parameter) => !parameter.secret).map(({ name }) => name)) || "No parameters"],
    ["Secrets", chips(secrets) || "None"],
  ]);
}
