// Using a stuck run's page by hand, as for a CAPTCHA, and handing it back.

import { get, post } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { go } from "../lib/router.js";
import { button } from "../ui/buttons.js";
import { pageHead } from "../ui/parts.js";
import { liveBrowser } from "./browser.js";

/** @param {Visit} visit */
export async function manualPage({ id, signal }) {
  const path = `/runs/${id}`;
  async function isWaiting() {
    const waits = (await get(`/v1${path}`)).status === "waiting";
    if (!waits && !signal.aborted) go(path);
    return waits;
  }
  await isWaiting();
  const browser = liveBrowser(id, signal, { goesOn: isWaiting, afterClosing: "The run then ends unfinished." });
  async function handBack() {
    await browser.flushed();
    await post(`/v1${path}/actions`, { action_type: "wait", reasoning: "A person used the page, and handed it back" });
    go(path);
  }
  const about = "Clear what is in the run's way, such as a CAPTCHA. Leave the task itself to the workflow.";
  const buttons = button("Hand it back", handBack, "primary");
  return [
    pageHead("Use the page", { back: ["Run", path], about, buttons }),
    browser.warning,
    h("div", "teaching alone", browser.element),
  ];
}
