// ARIA roles, declared or implied by the tag.

import { keysOf, NativeMap, NativeSet } from "./natives.js";

/** @import { Box } from "./box.js" */

/** @param {string} words */
export const setOf = (words) => new NativeSet(words.split(" "));

/** Controls that hold a value, and are named by a label rather than by their content. */
const FIELD_ROLES = setOf("textbox searchbox combobox spinbutton slider checkbox radio switch");
export const TOGGLE_ROLES = setOf("checkbox radio switch menuitemcheckbox menuitemradio");
export const CONTROL_ROLES = new NativeSet([
  ...FIELD_ROLES,
  ...TOGGLE_ROLES,
  ...setOf("button link menuitem option tab treeitem"),
]);
export const TABLE_ROLES = setOf("table grid treegrid");
export const CELL_ROLES = setOf("cell gridcell columnheader rowheader");
export const DIALOG_ROLES = setOf("dialog alertdialog");

/** @param {Record<string, string>} tagsByRole */
export function rolesByTag(tagsByRole) {
  return new NativeMap(keysOf(tagsByRole).flatMap((role) => tagsByRole[role].split(" ").map((tag) => [tag, role])));
}

const TAG_ROLES = rolesByTag({
  article: "article",
  button: "button summary",
  cell: "td th",
  complementary: "aside",
  dialog: "dialog",
  form: "form",
  group: "fieldset details",
  heading: "h1 h2 h3 h4 h5 h6",
  iframe: "iframe frame",
  img: "img canvas",
  list: "ul ol menu",
  listitem: "li",
  navigation: "nav",
  progressbar: "progress meter",
  region: "section",
  row: "tr",
  table: "table",
  textbox: "textarea",
});

const INPUT_ROLES = rolesByTag({
  button: "button submit reset image file",
  checkbox: "checkbox",
  radio: "radio",
  searchbox: "search",
  slider: "range",
  spinbutton: "number",
});

/**
 * @param {Box} box
 * @returns {string} Empty for an element with no meaning of its own.
 */
export function roleOf(box) {
  const { tag, attributes } = box;
  const implied = impliedRole(box);
  const declared = attributes.role?.trim().toLowerCase().split(" ")[0];
  if (!declared) return implied;
  // A native control stays one, whatever it is declared to be.
  if (CONTROL_ROLES.has(implied) || tag === "select") return CONTROL_ROLES.has(declared) ? declared : implied;
  if (implied === "iframe") return implied;
  return declared === "presentation" || declared === "none" ? "" : declared;
}

/** @param {Box} box */
function impliedRole({ tag, attributes, element }) {
  if (tag === "input") return INPUT_ROLES.get(element.type) ?? (attributes.list ? "combobox" : "textbox");
  if (tag === "select") return element.multiple || element.size > 1 ? "listbox" : "combobox";
  if (tag === "a") return attributes.href === undefined && attributes["xlink:href"] === undefined ? "" : "link";
  if ((attributes.contenteditable !== undefined || tag === "body") && element.isContentEditable) return "textbox";
  return TAG_ROLES.get(tag) ?? (attributes["aria-checked"] === undefined || attributes.role ? "" : "switch");
}

/** @param {Box} box */
export function isNativeField({ tag }) {
  return tag === "input" || tag === "select" || tag === "textarea";
}

/**
 * Whether it holds a value and wants a label.
 * @param {Box} box
 */
export function isField(box) {
  return FIELD_ROLES.has(box.role) || box.tag === "select" || (box.tag === "input" && box.element.type === "file");
}
