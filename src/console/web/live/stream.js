// A run's live view: its events, and the picture that they keep current.

import { Problem, send } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { pause } from "../lib/live.js";

/** The size of every picture, in the page's own pixels. */
export const [WIDTH, HEIGHT] = [1280, 720];

/**
 * Follows the live view until the page is left, or `goesOn` says no as a connection ends.
 * @param {string} runId
 * @param {AbortSignal} signal
 * @param {Record<string, (data: any) => unknown>} handlers By the event's name.
 * @param {() => Promise<boolean>} goesOn
 */
export async function watch(runId, signal, handlers, goesOn) {
  while (!signal.aborted) {
    try {
      await readEvents(await send("GET", `/v1/runs/${runId}/live`, { signal }), handlers);
      if (!(await goesOn())) return;
    } catch (error) {
      if (error instanceof Problem && [403, 404].includes(error.status)) return;
      await pause();
    }
  }
}

/** An `EventSource` cannot send the credential. @type {(response: Response, handlers: Record<string, (data: any) => unknown>) => Promise<void>} */
async function readEvents({ body }, handlers) {
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
    const events = (rest + chunk.value).split("\n\n");
    rest = events.pop() ?? "";
    for (const event of events) {
      const [, name, data] = /^event: ?(\w+)\ndata: ?(.*)$/s.exec(event) ?? [];
      if (name) await handlers[name]?.(JSON.parse(data));
    }
  }
}

export function picture() {
  const canvas = h("canvas", { width: WIDTH, height: HEIGHT, role: "img", "aria-label": "The page, live" });
  /** @param {{ media_type: string, data: string }} event */
  async function draw({ media_type, data }) {
    const bytes = Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0));
    const image = await createImageBitmap(new Blob([bytes], { type: media_type }));
    canvas.getContext("2d")?.drawImage(image, 0, 0, WIDTH, HEIGHT);
    image.close();
    canvas.dataset.drawn = "";
  }
  return { canvas, draw };
}
