// A workflow's steps and blocks in the editor.

import { h } from "../lib/dom.js";
import { slotted, split } from "../lib/format.js";
import { button } from "../ui/buttons.js";
import { checkbox, field, input, select, sideBySide, textarea } from "../ui/forms.js";
import { muted } from "../ui/parts.js";
import { ACTION_VALUES, posts } from "../workflows/actions.js";
import { rows } from "./rows.js";

/** @type {[string, string][]} */
const BLOCK_STEPS = [
  ["if", "If"],
  ["else", "Otherwise"],
  ["for_each", "For each"],
  ["until", "Repeat until"],
  ["end", "End of the block"],
  ["fail", "Stop with a message"],
];
/** @type {[string, string][]} */
const OPERATORS = [
  ["", "No condition"],
  ["equals", "is"],
  ["not_equals", "is not"],
  ["less_than", "is less than"],
  ["at_most", "is at most"],
  ["greater_than", "is more than"],
  ["at_least", "is at least"],
  ["shown", "is shown"],
  ["not_shown", "is not shown"],
];
const TAKES_CONDITION = ["if", "else", "until", "check"];
/** @type {Action} */
const END = { action_type: "end" };
/** @type {Record<string, Action[]>} */
const BLANKS = {
  "Add step": [{ action_type: "click" }],
  "Add a condition": [{ action_type: "if", condition: { operator: "equals" } }, { action_type: "click" }, END],
  "Add a loop": [{ action_type: "for_each", item: "item" }, { action_type: "click" }, END],
};

/** @type {(action: Action) => boolean} */
const opens = (action) => ["if", "for_each", "until"].includes(action.action_type) || Boolean(action.callee);

/** @type {(action: Action) => boolean} */
const actsOnOneElement = ({ action_type, target, elements, repeat }) =>
  Boolean(target || elements?.length) &&
  action_type in ACTION_VALUES &&
  !["assert", "wait", "dialog"].includes(action_type) &&
  !repeat;

/** How many blocks are around each step. @param {Action[]} actions */
function depths(actions) {
  let open = 0;
  return actions.map((action) => {
    if (action.action_type === "end") open = Math.max(0, open - 1);
    if (opens(action)) return open++;
    return action.action_type === "else" ? Math.max(0, open - 1) : open;
  });
}

/** A call and the steps that were copied into it are one row, since a save copies them afresh. @param {Action[]} actions */
function grouped(actions) {
  const [levels, groups] = [depths(actions), /** @type {Action[][]} */ ([])];
  for (let first = 0, last = 0; first < actions.length; first = last + 1) {
    last = actions[first].callee ? levels.indexOf(levels[first], first + 1) : first;
    groups.push(actions.slice(first, last + 1));
  }
  return groups;
}

/** A step that is put between two of one loop, or of signing in, belongs there too. @type {(action: Action, index: number, all: Action[]) => Action} */
function joinNeighbours(action, index, all) {
  const [before, after] = [all[index - 1], all[index + 1]];
  const shares = (/** @type {"repeat" | "only_if"} */ key) =>
    before?.[key] && JSON.stringify(before[key]) === JSON.stringify(after?.[key]);
  return {
    ...action,
    repeat: action.repeat ?? (shares("repeat") ? before.repeat : undefined),
    only_if: action.only_if ?? (shares("only_if") && before.only_if === "signed_out" ? before.only_if : undefined),
  };
}

/**
 * @param {Action[]} actions
 * @param {string[]} words Each action in plain words.
 * @param {((number: number) => unknown) | undefined} repoint Given for a workflow that is saved.
 * @param {(url: string) => void} visits Told of each address that a step is given.
 * @returns {import("./rows.js").Row<Action>}
 */
export function stepRows(actions, words, repoint, visits) {
  /** @type {WeakSet<Action>} */
  const added = new WeakSet();
  /** @type {(group: Action[]) => import("./rows.js").Row<Action>} */
  function draw(group) {
    const said = group.map((action) => words[actions.indexOf(action)]);
    if (group[0].callee) {
      const copied = said.slice(1, -1).map((text) => muted(slotted(text)));
      return { content: [h("p", {}, slotted(said[0])), copied], read: () => group };
    }
    const row = stepRow(group[0], Boolean(repoint), visits);
    function read() {
      const step = row.read();
      if (!said[0]) added.add(step);
      return [step];
    }
    const number = actions.indexOf(group[0]) + 1;
    const show =
      repoint && actsOnOneElement(group[0]) && button("Show it on the page", () => repoint(number), "small quiet");
    return { content: [said[0] && h("div", "actions", h("p", {}, slotted(said[0])), show), row.content], read };
  }
  const staysLast = (/** @type {Action} */ action) => action.action_type === "finish";
  const list = rows("actions", "step", grouped(actions), draw, { blanks: BLANKS, staysLast, depths });
  const read = () => list.read().map((step, index, all) => (added.has(step) ? joinNeighbours(step, index, all) : step));
  return { content: list.content, read };
}

/** @type {(action: Action, isSaved: boolean, visits: (url: string) => void) => { content: Child, read: () => Action }} */
function stepRow(action, isSaved, visits) {
  const type = select("action_type", [...Object.keys(ACTION_VALUES), ...BLOCK_STEPS], action.action_type);
  // Only an edit of a saved workflow makes a step forget its element, and go by a new selector.
  const target = input("target", { value: action.target, class: "mono", readonly: !isSaved && "elements" in action });
  const value = textarea("value", [action.value ?? ""].flat().join("\n"), { rows: 1 });
  const item = input("item", { value: action.item, class: "mono" });
  const condition = conditionFields(action.condition);
  const writes = checkbox("expect.writes", action.expect?.writes);
  const [targetField, valueField] = [field("Selector", target), field("Value", value)];
  const itemField = field("Each is called", item);
  function showWhatApplies() {
    const isBare = type.value === "end" || (type.value === "else" && !condition.read());
    targetField.hidden = isBare || ["for_each", "fail"].includes(type.value);
    valueField.hidden = isBare;
    itemField.hidden = type.value !== "for_each";
    condition.element.hidden = !TAKES_CONDITION.includes(type.value);
  }
  showWhatApplies();
  for (const control of [type, condition.element]) control.addEventListener("change", showWhatApplies);
  value.addEventListener("change", () => type.value === "navigate" && visits(value.value));

  const shown = value.value;
  function readValue() {
    if (value.value === shown) return action.value;
    if (Array.isArray(action.value)) return split(value.value);
    return value.value || (type.value === "type" ? "" : undefined);
  }
  return {
    content: [
      sideBySide(field("Action", type), targetField, valueField, itemField),
      condition.element,
      posts(action) && field("It saves something", writes),
    ],
    read: () => ({
      ...action,
      action_type: /** @type {Action["action_type"]} */ (type.value),
      target: (!targetField.hidden && target.value) || undefined,
      value: valueField.hidden ? undefined : readValue(),
      item: (!itemField.hidden && item.value) || undefined,
      expect:
        writes.checked === Boolean(action.expect?.writes)
          ? action.expect
          : { ...action.expect, writes: writes.checked },
      condition: condition.element.hidden ? undefined : condition.read(),
    }),
  };
}

/** @param {Predicate | null} [condition] */
function conditionFields(condition) {
  const left = input("condition.left", { value: condition?.left, placeholder: "What the selector finds" });
  const operator = select("condition.operator", OPERATORS, condition?.operator);
  const right = input("condition.right", { value: condition?.right });
  const reading = select(
    "condition.compare_as",
    ["text", "exact_text", "number", "date", "month"],
    condition?.compare_as,
  );
  const sides = [field("When", left), field("Compared with", right), field("Read as", reading)];
  const compares = () => !["", "shown", "not_shown"].includes(operator.value);
  function showSides() {
    for (const side of sides) side.hidden = !compares();
  }
  showSides();
  operator.addEventListener("change", showSides);
  /** @returns {Predicate | undefined} */
  function read() {
    const test = /** @type {Predicate["operator"]} */ (operator.value);
    if (!compares()) return test ? { operator: test } : undefined;
    return {
      left: left.value || (condition?.left === "" ? "" : undefined),
      operator: test,
      right: right.value,
      compare_as: reading.value === "text" ? undefined : /** @type {Predicate["compare_as"]} */ (reading.value),
    };
  }
  return { element: sideBySide(sides[0], field("Test", operator), sides[1], sides[2]), read };
}
