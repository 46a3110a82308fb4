// Fields, and forms that show the API's objection beside the field at fault.

import { Problem } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { label, reason } from "../lib/format.js";
import { busy } from "./buttons.js";
import { actions } from "./parts.js";

let lastId = 0;

/** @type {(name: string, attributes?: Attributes) => HTMLInputElement} */
export const input = (name, attributes) =>
  h("input", { name, autocomplete: "off", spellcheck: "false", ...attributes });

/** @type {(name: string, checked?: boolean) => HTMLInputElement} */
export const checkbox = (name, checked = false) => input(name, { type: "checkbox", checked });

/** @type {(name: string, text?: string | null, attributes?: Attributes) => HTMLTextAreaElement} */
export const textarea = (name, text, attributes) => h("textarea", { name, rows: 2, ...attributes }, text);

/** A choice is a value with its title, or a name that is its own. @type {(name: string, choices: (string | [string, string])[], chosen?: string) => HTMLSelectElement} */
export function select(name, choices, chosen) {
  const pairs = choices.map((choice) => (typeof choice === "string" ? [choice, label(choice)] : choice));
  return h(
    "select",
    { name },
    pairs.map(([value, title]) => h("option", { value, selected: value === chosen }, title)),
  );
}

/** @type {(title: string, control: HTMLElement, hint?: Child) => HTMLElement} */
export function field(title, control, hint) {
  control.id = `field-${++lastId}`;
  if (hint) control.setAttribute("aria-describedby", `${control.id}-hint`);
  const className = control.matches("[type=checkbox]") ? "field tick" : "field";
  return h(
    "div",
    className,
    h("label", { for: control.id }, title),
    control,
    hint && h("small", { id: `${control.id}-hint` }, hint),
  );
}

/** @type {(...fields: Child[]) => HTMLElement} */
export const sideBySide = (...fields) => h("div", "side-by-side", fields);

/**
 * @param {Child} fields Each control is named by its path in the request.
 * @param {string} verb
 * @param {() => unknown} submit
 * @param {{ beside?: Child, variant?: string }} [options] `beside` goes next to the submit button.
 */
export function form(fields, verb, submit, { beside, variant = "primary" } = {}) {
  const objection = h("p", { class: "objection", role: "alert" });
  const send = h("button", `button ${variant}`, verb);
  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    objection.textContent = "";
    for (const control of element.elements) control.ariaInvalid = null;
    await busy(send, submit).catch((error) => {
      const path = (error instanceof Problem && error.field) || "";
      const control = controlAt(element, path);
      objection.textContent = control ? objectionTo(control, path, error) : reason(error);
      if (control) Object.assign(control, { ariaInvalid: "true" }).focus();
    });
  }
  const element = h("form", { onsubmit }, fields, h("div", "submitting", objection, actions(send, beside)));
  return element;
}

/** The control for a path in the request, or else the first one of the item that holds it. @type {(form: HTMLFormElement, path: string) => HTMLElement | undefined} */
function controlAt(form, path) {
  if (!path) return undefined;
  const controls = /** @type {HTMLInputElement[]} */ ([...form.elements]).filter((control) =>
    control.checkVisibility(),
  );
  const exact = controls.find((control) => [control.name, control.dataset.path].includes(path));
  const inside = exact ?? controls.find((control) => control.name.startsWith(`${path}.`));
  return inside ?? controlAt(form, path.match(/^(.+)[.[]/)?.[1] ?? "");
}

/** Names the place as the form does. @type {(control: HTMLElement, path: string, error: Error) => string} */
function objectionTo(control, path, error) {
  if (!error.message.startsWith(`${path}: `)) return reason(error);
  const place = control.closest("li")?.dataset.title ?? control.closest(".field")?.querySelector("label")?.textContent;
  return `${place}${error.message.slice(path.length)}`;
}

/** @type {(title: string, query: string, search: (query: string) => void) => HTMLElement} */
export function searchBox(title, query, search) {
  const box = input("search", { type: "search", value: query, placeholder: title, "aria-label": title });
  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    search(box.value.trim());
  }
  return h("search", {}, h("form", { onsubmit }, box, h("button", "button", "Search")));
}
