// Screenshots, with elements marked on them.

import { send } from "../lib/api.js";
import { h, styled } from "../lib/dom.js";

/** @typedef {[element: HTMLElement, bounds: Bounds]} Mark */

/** Gives a function that draws a step's screenshot. Images are fetched once they are near the view. @param {AbortSignal} signal */
export function screenshots(signal) {
  /** @type {Map<string, Promise<string>>} */
  const fetched = new Map();
  /** @type {WeakMap<Element, () => void>} */
  const loaders = new WeakMap();
  const watcher = new IntersectionObserver(
    (entries) => {
      for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
        watcher.unobserve(target);
        loaders.get(target)?.();
      }
    },
    { rootMargin: "400px" },
  );
  signal.addEventListener("abort", () => {
    watcher.disconnect();
    for (const source of fetched.values()) source.then(URL.revokeObjectURL, () => {});
  });

  /** An image element cannot send the key, so the bytes are fetched. @param {Step} step */
  function sourceOf(step) {
    // A step's screenshot may be taken anew until its action is known.
    const key = `${step.number} ${step.action ? "" : step.observation}`;
    const source =
      fetched.get(key) ??
      send("GET", step.screenshot_url ?? "", { signal }).then(async (answer) =>
        URL.createObjectURL(await answer.blob()),
      );
    fetched.set(key, source);
    return source;
  }

  /** The first mark is brought into the view of the element that holds the screenshot. @type {(step: Step, alt: string, marks: Mark[]) => HTMLElement} */
  return function screenshot(step, alt, marks) {
    if (!step.screenshot_url) return h("span", "no-shot", "No screenshot");
    const image = h("img", { alt });
    const shot = h("span", "shot");
    async function load() {
      image.src = await sourceOf(step);
      await image.decode();
      shot.append(image, ...marks.map((mark) => place(mark, image)));
      shot.dispatchEvent(new Event("shown", { bubbles: true }));
      const [first, view] = [marks[0]?.[0], shot.parentElement];
      if (view && first?.matches(".mark") && first.offsetTop + first.offsetHeight > view.clientHeight) {
        view.scrollTop = first.offsetTop - view.clientHeight / 2;
      }
    }
    loaders.set(shot, () =>
      load().catch(() => shot.replaceWith(h("span", "no-shot", "The screenshot cannot be loaded"))),
    );
    watcher.observe(shot);
    return shot;
  };
}

/** @type {(mark: Mark, image: HTMLImageElement) => HTMLElement} */
function place([element, { x, y, width, height }], { naturalWidth, naturalHeight }) {
  const [across, down] = [100 / naturalWidth, 100 / naturalHeight];
  return styled(element, {
    left: `${x * across}%`,
    top: `${y * down}%`,
    width: `${width * across}%`,
    height: `${height * down}%`,
  });
}
