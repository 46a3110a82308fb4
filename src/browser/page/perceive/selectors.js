// CSS, `xpath/`, `aria/`, `text/` and `pierce/` selectors, looked for in every shadow root. `>>>` chains them.

import { shadowRootOf } from "./hooks.js";
import { CONTROL } from "./item.js";
import { captionOf } from "./names.js";
import {
  ELEMENT_NODE,
  evaluateXPath,
  NativeMap,
  NativeSet,
  nodeTypeOf,
  parentOf,
  queryAll,
  stringify,
} from "./natives.js";
import { rolesByTag } from "./roles.js";
import { groupTitle } from "./sections.js";
import { asLabel, LETTERS, textOf, tidy } from "./words.js";

/** @import { Box } from "./box.js" */
/** @import { Scene } from "./scene.js" */

/** Chrome's Recorder cuts a `text/` selector short, even inside a word, but never to less than this. */
const MIN_TEXT_PREFIX = 12;
const ARIA_ATTRIBUTE = /\\.|\[\s*(role|name)\s*=\s*(["'])((?:\\.|.)*?)\2\s*\]/g;
/** Chrome's own names for roles. */
const ROLE_ALIASES = rolesByTag({ img: "image", text: "StaticText paragraph cell", combobox: "PopUpButton" });
const ORDERED_SNAPSHOT = 7;

export class Finder {
  /** @type {Map<Node, Node[]>} */ rootsByScope = new NativeMap();

  /** @param {Scene} scene */
  constructor(scene) {
    this.scene = scene;
  }

  /**
   * @param {string} selector
   * @returns {Element[]}
   */
  find(selector) {
    /** @type {Node[]} */
    let found = [document];
    try {
      for (const step of selector.split(/ >>>>? /)) {
        found = [...new NativeSet(found.flatMap((scope) => this.findStep(step.trim(), scope)))];
      }
    } catch (error) {
      if (!(error instanceof DOMException)) throw error;
      throw new Error(`invalid selector ${stringify(selector)}: expected CSS, or xpath/, aria/ or text/ and a query`);
    }
    return /** @type {Element[]} */ (found);
  }

  /**
   * @param {string} step
   * @param {Node} scope
   * @returns {Element[]}
   */
  findStep(step, scope) {
    const [, kind, query] = /^(?:(xpath|aria|text|pierce)\/)?(.*)$/s.exec(step) ?? [];
    if (!query.trim()) throw new DOMException();
    if (kind === "aria") return this.byName(query, scope);
    if (kind === "text") return this.byText(unescaped(query), scope);
    const isXPath = kind === "xpath" || /^\(*\.?\//.test(query);
    return this.rootsIn(scope).flatMap((root) => (isXPath ? byXPath(query, root) : queryAll(root, query)));
  }

  /**
   * The scope and every shadow root below it.
   * @param {any} scope
   */
  rootsIn(scope) {
    let roots = this.rootsByScope.get(scope);
    if (!roots) {
      const own = scope === document ? null : shadowRootOf(scope);
      roots = own ? [scope, own] : [scope];
      for (const root of roots) {
        for (const element of queryAll(root, "*")) {
          const inner = shadowRootOf(element);
          if (inner) roots.push(inner);
        }
      }
      this.rootsByScope.set(scope, roots);
    }
    return roots;
  }

  /** @param {any} scope */
  boxOf(scope) {
    return scope === document ? this.scene.tree.root : this.scene.tree.boxOf(scope);
  }

  /**
   * `Name`, `Name[role="button"]` or `[role="main"]`. A control wins over the text that labels it.
   * @param {string} query
   * @param {Node} scope
   */
  byName(query, scope) {
    /** @type {Record<string, string>} */
    const wanted = {};
    const unqualified = query.replace(ARIA_ATTRIBUTE, (escaped, attribute, _quote, value) => {
      if (!attribute) return escaped;
      wanted[attribute] = value;
      return "";
    });
    const name = asLabel(unescaped(wanted.name ?? unqualified));
    const role = ROLE_ALIASES.get(wanted.role) ?? wanted.role;
    const outer = this.boxOf(scope);
    if (!outer) return [];
    if (role === "generic" && !name) return [outer.element];
    const items = this.scene.items.slice(outer.start, outer.end).filter((item) => !role || item.role === role);
    const exact = items.filter((item) => !name || asLabel(item.name) === name);
    // Recorders give a name as CSS has capitalized it.
    const named = exact.length > 0 ? exact : items.filter((item) => item.name.toLowerCase() === name.toLowerCase());
    const controls = named.filter((item) => item.kind === CONTROL);
    const labelled = () => items.filter((item) => item.kind === CONTROL && !item.showsName && item.label === name);
    const found = [controls, name ? labelled() : [], named].find((list) => list.length > 0);
    if (found) return found.map((item) => item.box.element);
    const fits = (/** @type {Box} */ box) =>
      (!role || box.role === role || box.tag === role) &&
      (!name || groupTitle(box) === name || (role && textOf(box) === name));
    return this.scene.tree.boxes.filter((box) => fits(box) && outer.holds(box)).map((box) => box.element);
  }

  /**
   * The innermost elements that show exactly this text; failing that, that show it as whole words.
   * @param {string} text
   * @param {Node} scope
   */
  byText(text, scope) {
    const outer = this.boxOf(scope);
    if (!outer) return [];
    /** @type {Box[]} */
    const holders = [];
    collectHolders(outer, text, holders);
    const buttons = this.scene.items.slice(outer.start, outer.end).filter(({ box }) => box.tag === "input");
    const shown = [
      ...holders.map((box) => ({ box, text: textOf(box) })),
      ...buttons.map(({ box }) => ({ box, text: captionOf(box) })),
    ];
    const words = new RegExp(`(?<![0-9${LETTERS}])${text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")}(?![0-9${LETTERS}])`);
    const tiers = [
      shown.filter((each) => each.text === text),
      shown.filter((each) => words.test(each.text)),
      shown.filter((each) => text.length >= MIN_TEXT_PREFIX && each.text.includes(text)),
    ];
    return (tiers.find((tier) => tier.length > 0) ?? []).map(({ box }) => box.element);
  }
}

/**
 * In a name or a text, a backslash takes the special meaning from `[`, `>` and itself.
 * @param {string} query
 */
function unescaped(query) {
  return tidy(query.replace(/\\([\\[>"'])/g, "$1"));
}

/**
 * @param {Box} box
 * @param {string} text
 * @param {Box[]} holders
 */
function collectHolders(box, text, holders) {
  if (box.texts === 0 || !textOf(box).includes(text)) return;
  const before = holders.length;
  for (const child of box.children) collectHolders(child, text, holders);
  if (holders.length === before) holders.push(box);
}

/**
 * @param {string} path
 * @param {any} root
 * @returns {Element[]}
 */
function byXPath(path, root) {
  // A shadow root cannot be the context, but `/` from any of its children is that root.
  const context = root.host && nodeTypeOf(root) !== ELEMENT_NODE && root !== document ? root.firstElementChild : root;
  if (!context) return [];
  let result;
  try {
    result = evaluateXPath(document, path, context, null, ORDERED_SNAPSHOT);
  } catch {
    // A path that gives a number or a text throws a TypeError.
    throw new DOMException();
  }
  const elements = [];
  for (let index = 0; index < result.snapshotLength; index++) {
    const node = result.snapshotItem(index);
    elements.push(nodeTypeOf(node) === ELEMENT_NODE ? node : (node.ownerElement ?? parentOf(node)));
  }
  return elements.filter(Boolean);
}
