// What blocks the page: a modal by its markup, or anything laid over the whole viewport.

import { throughShadows } from "./hooks.js";
import { closestOf, matchesCss, NativeMap, NativeSet, rectOf, styleOf, viewHeight, viewWidth } from "./natives.js";
import { DIALOG_ROLES } from "./roles.js";

/** @import { Box } from "./box.js" */
/** @import { Tree } from "./tree.js" */

const MAX_SAMPLES = 6;
/** The share of the viewport's width and height that a veil spans. */
const VEIL_SHARE = 0.9;

/**
 * Marks covered boxes, and gives the dialog role to what lies over them.
 * @param {Tree} tree
 * @returns {Box[]} The modals.
 */
export function findModals(tree) {
  const layers = tree.layers.filter((box) => box.painted);
  const veils = layers.filter(isVeil);
  const declared = layers.filter((box) => box.tag === "dialog" && matchesCss(box.element, ":modal"));
  if (veils.length === 0 && declared.length === 0) return coverByMarkup(tree, layers);
  if (declared.length > 0) {
    // The top layer's order cannot be read, but only its topmost dialog takes the pointer.
    const top = declared.findLast((box) => box.holds(boxAtCentreOf(tree, box))) ?? declared[declared.length - 1];
    return coverAllBut(tree, top);
  }
  const covered = coveredLayers(tree, veils);
  if (covered.size === 0) return coverByMarkup(tree, layers);
  for (const box of tree.boxes) box.covered = covered.has(box.layer);
  const above = layers.filter((box) => !box.covered && box.texts + box.controls + box.pressables > 0);
  const dialogs = tree.boxes.filter((box) => !box.covered && DIALOG_ROLES.has(box.role));
  if (dialogs.length > 0) return dialogs.slice(-1);
  const weight = (/** @type {Box} */ box) => box.texts + 3 * box.controls;
  const modal = above.reduce((best, box) => (weight(box) > weight(best) ? box : best), above[0]);
  const veil = modal ?? veils.findLast((box) => !box.covered) ?? veils[0];
  veil.role = "dialog";
  veil.covered = false;
  return [veil];
}

/** @param {Box} box */
function isVeil({ element }) {
  const { left, right, top, bottom } = rectOf(element);
  const width = Math.min(right, viewWidth()) - Math.max(left, 0);
  const height = Math.min(bottom, viewHeight()) - Math.max(top, 0);
  return (
    width >= VEIL_SHARE * viewWidth() &&
    height >= VEIL_SHARE * viewHeight() &&
    styleOf(element).pointerEvents !== "none"
  );
}

/**
 * `aria-modal` is often claimed by banners that block nothing, so it counts only where the page is really inert.
 * @param {Tree} tree
 * @param {Box[]} layers
 */
function coverByMarkup(tree, layers) {
  const dialog = layers.findLast((box) => DIALOG_ROLES.has(box.role) && box.texts + box.controls > 0);
  if (!dialog) return [];
  const outside = tree.boxes.find((box) => box.control && !dialog.holds(box));
  const isInert =
    outside && (closestOf(outside.element, "[inert]") || styleOf(outside.element).pointerEvents === "none");
  return isInert ? coverAllBut(tree, dialog) : [];
}

/**
 * @param {Tree} tree
 * @param {Box} modal
 */
function coverAllBut(tree, modal) {
  for (const box of tree.boxes) box.covered = box !== modal && (box.parent?.covered ?? true);
  return [modal];
}

/**
 * What takes the pointer in the middle of a box, if that is in the viewport.
 * @param {Tree} tree
 * @param {Box} box
 */
function boxAtCentreOf(tree, box) {
  const { left, top, width, height } = rectOf(box.element);
  const hit = throughShadows((root) => root.elementFromPoint(left + width / 2, top + height / 2));
  return hit ? tree.boxOf(hit) : undefined;
}

/**
 * Tries a few of each layer's controls and texts with the pointer. `undefined` stands for the page's own flow.
 * @param {Tree} tree
 * @param {Box[]} veils
 */
function coveredLayers(tree, veils) {
  /** @type {Map<Box | undefined, {tries: number, isCovered?: boolean}>} */
  const trials = new NativeMap();
  for (const box of tree.boxes) {
    if (!(box.control || box.hasOwnText || box.role === "iframe") || box.onHover || box.undisplayed) continue;
    const trial = trials.get(box.layer) ?? { tries: 0 };
    trials.set(box.layer, trial);
    if (trial.isCovered !== undefined || trial.tries >= MAX_SAMPLES) continue;
    const { top, bottom, width } = rectOf(box.element);
    if (top < 0 || bottom > viewHeight() || width <= 1) continue;
    trial.tries += 1;
    const hit = boxAtCentreOf(tree, box);
    if (veils.some((veil) => veil.holds(hit) && !veil.holds(box))) trial.isCovered = true;
    else if (hit && hit.layer === box.layer) trial.isCovered = false;
  }
  /** @type {Set<Box | undefined>} */
  const covered = new NativeSet();
  const isAnyCovered = [...trials.values()].some((trial) => trial.isCovered);
  // A layer that could not be tried, being out of view or behind the dialog, shares the lot of the one around it.
  for (const layer of [undefined, ...tree.layers]) {
    const inherited = layer
      ? !veils.includes(layer) && covered.has(layer.parent?.layer)
      : isAnyCovered || hasDimmedFlow();
    if (trials.get(layer)?.isCovered ?? inherited) covered.add(layer);
  }
  return covered;

  /** All of the flow that is in view lies behind the dialog itself. */
  function hasDimmedFlow() {
    return (
      Boolean(trials.get(undefined)?.tries) &&
      veils.some((veil) => veil.texts === 0 && Number(styleOf(veil.element).zIndex) > 0)
    );
  }
}
