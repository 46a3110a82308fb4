// Watching a run's browser while it works.

import { get } from "../lib/api.js";
import { hasEnded } from "../runs/words.js";
import { button } from "../ui/buttons.js";
import { dialog } from "../ui/dialogs.js";
import { actions, muted } from "../ui/parts.js";
import { picture, watch } from "./stream.js";

/** @param {string} runId */
export function watchRun(runId) {
  const [{ canvas, draw }, watching] = [picture(), new AbortController()];
  const element = dialog("The run, live", (close) => [
    canvas,
    muted("A picture comes with each step. None is stored."),
    actions(button("Close", close)),
  ]);
  element.className = "wide";
  element.addEventListener("close", () => watching.abort());
  const goesOn = async () => !hasEnded(await get(`/v1/runs/${runId}`));
  watch(runId, watching.signal, { picture: draw }, goesOn).then(() => element.close());
}
