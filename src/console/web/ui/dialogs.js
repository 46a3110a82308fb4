import { fill, h } from "../lib/dom.js";
import { refresh } from "../lib/router.js";
import { button, toast } from "./buttons.js";
import { field, form, input } from "./forms.js";
import { actions, muted } from "./parts.js";

/** @type {(title: string, content: (close: () => void) => Child) => HTMLDialogElement} */
export function dialog(title, content) {
  const element = h("dialog", { "aria-label": title });
  element.addEventListener("close", () => element.remove());
  document.body.append(
    fill(
      element,
      h("h2", {}, title),
      content(() => element.close()),
    ),
  );
  element.showModal();
  return element;
}

/** A form that closes once `submit` has worked. @type {(title: string, fields: Child, verb: string, submit: () => unknown, variant?: string) => HTMLDialogElement} */
export const formDialog = (title, fields, verb, submit, variant) =>
  dialog(title, (close) =>
    form(
      fields,
      verb,
      async () => {
        await submit();
        close();
      },
      { beside: button("Cancel", close), variant },
    ),
  );

/** Awaits a change, says that it is done, and shows the page as it now is. @type {(change: Promise<unknown>, message: string) => Promise<void>} */
export async function changed(change, message) {
  await change;
  toast(message);
  refresh();
}

/** A button for what cannot be taken back. @type {(verb: string, question: string, consequence: string, work: () => unknown, variant?: string) => HTMLElement} */
export const confirmButton = (verb, question, consequence, work, variant) =>
  button(verb, () => formDialog(question, muted(consequence), verb, work, "danger"), variant);

/** @type {(title: string, name: string, secret: string) => void} */
export function showOnce(title, name, secret) {
  const box = input("secret", { value: secret, readonly: true, class: "mono" });
  async function copy() {
    box.select();
    // A page without TLS has no clipboard; the text is selected in any case.
    await navigator.clipboard?.writeText(secret);
  }
  dialog(title, (close) => [
    field(name, box, "Copy it now. It is not shown again."),
    actions(button("Copy", copy, "primary"), button("Done", close)),
  ]);
  box.select();
}
