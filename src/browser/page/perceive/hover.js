// Finds, in the page's style sheets, what shows only while something around it is hovered.

import { matchesCss, NativeMap, parentOf, rootOf, styleOf } from "./natives.js";

/** @typedef {"display" | "visibility" | "opacity"} Hiding */
/** @typedef {{shows: Hiding, target: string, trigger: string}} HoverRule */

/** @type {WeakMap<CSSStyleSheet, {length: number, rules: HoverRule[]}>} */
const hoverRulesBySheet = new WeakMap();
/** A selector whose `:hover` is on an ancestor or sibling of its subject. */
const HOVER_ON_OTHER = /^(.*?):hover([^\s>+~]*)([\s>+~].*)$/;
const NEGATED_HOVER = /^(.*?):not\(:hover\)([^\s>+~]*)([\s>+~].*)$/;
/** `.a:is(:where(.group):hover *)`, as utility frameworks write it. */
const GROUP_HOVER = /^(.*):is\((.*):hover \*\)$/;
/** @type {[Hiding, string][]} */
const HIDING_VALUES = [
  ["display", "none"],
  ["visibility", "hidden"],
  ["opacity", "0"],
];

/**
 * @param {CSSRuleList} list
 * @param {string} outer The selector that these rules are nested in.
 * @param {HoverRule[]} found
 */
function collectHoverRules(list, outer, found) {
  for (const rule of /** @type {Iterable<any>} */ (list)) {
    if (rule.media?.length && !matchMedia(rule.media.mediaText).matches) continue;
    if (rule.styleSheet) found.push(...hoverRulesOf(rule.styleSheet));
    const selectors = rule.selectorText?.replaceAll("&", outer) ?? outer;
    if (rule.style && selectors.includes(":hover")) {
      for (const selector of selectors.split(/,(?![^(]*\))/)) addHoverRule(selector.trim(), rule.style, found);
    }
    if (rule.cssRules?.length) {
      collectHoverRules(rule.cssRules, selectors.includes(",") ? `:is(${selectors})` : selectors, found);
    }
  }
}

/**
 * @param {string} selector
 * @param {CSSStyleDeclaration} style
 * @param {HoverRule[]} found
 */
function addHoverRule(selector, style, found) {
  const plain = selector.replace(GROUP_HOVER, "$2:hover $1");
  const negated = NEGATED_HOVER.exec(plain);
  const parts = negated ?? HOVER_ON_OTHER.exec(plain);
  if (!parts) return;
  const trigger = /(^|[\s>+~])$/.test(parts[1] + parts[2]) ? `${parts[1]}*` : parts[1] + parts[2];
  const target = trigger + parts[3].replaceAll(":hover", "");
  if (!CSS.supports(`selector(${target})`)) return;
  for (const [shows, hidden] of HIDING_VALUES) {
    if (style[shows] && (style[shows] === hidden) === Boolean(negated)) found.push({ shows, target, trigger });
  }
}

/**
 * @param {CSSStyleSheet} sheet
 * @returns {HoverRule[]}
 */
function hoverRulesOf(sheet) {
  try {
    let known = hoverRulesBySheet.get(sheet);
    if (known?.length !== sheet.cssRules.length) {
      known = { length: sheet.cssRules.length, rules: [] };
      collectHoverRules(sheet.cssRules, "", known.rules);
      hoverRulesBySheet.set(sheet, known);
    }
    return known.rules;
  } catch {
    // Another origin's sheet cannot be read.
    return [];
  }
}

/**
 * The rule that would show a hidden element.
 * @param {Element} element
 * @param {CSSStyleDeclaration} style
 * @param {Map<Node, HoverRule[]>} rulesByRoot Filled as roots are met.
 */
export function hoverRuleFor(element, style, rulesByRoot) {
  const root = rootOf(element);
  let rules = rulesByRoot.get(root);
  if (!rules) {
    rules = [...root.styleSheets, ...root.adoptedStyleSheets].flatMap(hoverRulesOf);
    rulesByRoot.set(root, rules);
  }
  const hiding = HIDING_VALUES.find(([property, hidden]) => style[property] === hidden)?.[0];
  return rules.find((rule) => rule.shows === hiding && matchesCss(element, rule.target));
}

/**
 * What to hover next so that an element shows. In nested menus that is the outermost closed one's trigger.
 * @param {Element} element
 * @returns {Element | null}
 */
export function hoverTriggerOf(element) {
  const rulesByRoot = new NativeMap();
  let trigger = null;
  for (let /** @type {Element | null} */ hidden = element; hidden; hidden = parentOf(hidden)) {
    const rule = hoverRuleFor(hidden, styleOf(hidden), rulesByRoot);
    if (rule) trigger = nearestMatch(hidden, rule.trigger) ?? trigger;
  }
  return trigger;
}

/**
 * The nearest ancestor, or earlier sibling of one, that matches.
 * @param {Element} element
 * @param {string} css
 * @returns {Element | null}
 */
function nearestMatch(element, css) {
  const parent = parentOf(element);
  if (!parent) return null;
  if (matchesCss(parent, css)) return parent;
  for (let sibling = element.previousElementSibling; sibling; sibling = sibling.previousElementSibling) {
    if (matchesCss(sibling, css)) return sibling;
  }
  return nearestMatch(parent, css);
}
