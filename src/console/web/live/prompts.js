// What a browser would open over its page: a dialog, a drop-down list or a file chooser.

import { h } from "../lib/dom.js";
import { button } from "../ui/buttons.js";
import { field, form, input, select } from "../ui/forms.js";
import { upload } from "../workflows/invoke.js";

/** @typedef {(input: import("./input.js").Input) => unknown} Send */

const MOST_OPTIONS_SHOWN = 10;

/** @type {(state: Pick<LiveState, "dialog" | "list" | "file_chooser">, send: Send) => Child} */
export function prompt({ dialog, list, file_chooser }, send) {
  const content =
    (dialog && question(dialog, send)) || (list && options(list, send)) || (file_chooser && files(file_chooser, send));
  return content && h("div", { class: "prompt card", role: "group", "aria-label": "The page asks" }, content);
}

/** @type {(dialog: NonNullable<LiveState["dialog"]>, send: Send) => Child} */
export function question({ kind, message }, send) {
  const answer = kind === "prompt" ? input("text") : undefined;
  const asked = message || "Leave this page? What you entered may be lost.";
  const beside = kind !== "alert" && button("Dismiss", () => send({ type: "dismiss" }));
  const accept = () => send({ type: "accept", text: answer?.value || undefined });
  return form(answer ? field(asked, answer) : h("p", {}, asked), "Accept", accept, { beside });
}

/** @type {(list: NonNullable<LiveState["list"]>, send: Send) => Child} */
function options(list, send) {
  const box = select(
    "index",
    list.options.map(({ index, label }) => [String(index), label]),
    String(list.chosen),
  );
  box.size = Math.max(2, Math.min(list.options.length, MOST_OPTIONS_SHOWN));
  const choose = () => send({ type: "choose", index: box.value ? Number(box.value) : undefined });
  box.addEventListener("click", ({ target }) => target instanceof HTMLOptionElement && choose());
  return form(field("Options", box), "Choose", choose, { beside: button("Close", () => send({ type: "choose" })) });
}

/** @type {(chooser: NonNullable<LiveState["file_chooser"]>, send: Send) => Child} */
function files({ multiple }, send) {
  const box = input("file", { type: "file", required: true, multiple });
  const choose = async () =>
    send({ type: "choose_files", file_ids: await Promise.all([...(box.files ?? [])].map(upload)) });
  const beside = button("Close", () => send({ type: "choose_files" }));
  return form(field("The page asks for a file", box), "Upload", choose, { beside });
}
