// Tells the host what is copied. Chromium has one clipboard for all runs, so a run pastes from a clipboard of its own.

import { hook, host, listen, report } from "./activity.js";

for (const type of /** @type {const} */ (["copy", "cut"])) {
  const tell = (/** @type {Event} */ event) => {
    const set = event.defaultPrevented && /** @type {ClipboardEvent} */ (event).clipboardData?.getData("text/plain");
    const copied = set || String(getSelection());
    if (event.isTrusted && copied) report({ copied });
  };
  // Before the page can stop the event, and again after it has had its say.
  listen.call(window, type, tell, true);
  listen.call(window, type, tell);
}

if (host.Clipboard) {
  hook(host.Clipboard.prototype, "writeText", (original, self, values) => {
    report({ copied: String(values[0]) });
    return Reflect.apply(original, self, values);
  });
}
