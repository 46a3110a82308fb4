// Runs in the page: shows the application, and tells the server what was done to it.

/** @param {{html: string, host: string, delay: number}} options */
// biome-ignore lint/correctness/noUnusedVariables: the page calls it
function start({ html, host, delay }) {
  const holder = document.body.appendChild(document.createElement("div"));
  const root = host === "shadow" ? holder.attachShadow({ mode: "open" }) : holder;
  /** @type {Map<any, string[]>} */
  const roles = new Map();
  /** @type {(role: string, within?: any) => any[]} */
  const all = (role, within = root) =>
    [...roles].filter(([element, [own]]) => own === role && within.contains(element)).map(([element]) => element);
  /** @type {(element: any, role: string) => any} */
  const around = (element, role) => all(role).find((outer) => outer.contains(element));
  /** @type {(text: string, values: Record<string, string>) => string} */
  const fill = (text, values) =>
    text.replace(/\{(\w+)(?::(\d))?\}/g, (_, name, last) => (values[name] ?? "").slice(-last || 0));
  /** @type {any} */
  let asking;

  /** @param {any} parent @param {string} markup */
  function show(parent, markup) {
    const part = parent.appendChild(document.createElement("div"));
    part.innerHTML = markup;
    for (const element of part.querySelectorAll("[data-is]")) {
      const role = element.dataset.is.split(" ").map(decodeURIComponent);
      roles.set(element, role);
      delete element.dataset.is;
      const listen = {
        field: ["input", noteInput],
        deed: ["click", act],
        ask: ["click", ask],
        confirm: ["click", confirm],
        close: ["click", close],
      }[role[0]];
      if (listen) element.addEventListener(listen[0], (event) => listen[1](element, event));
      if (listen?.[0] === "click") element.addEventListener("click", (event) => event.preventDefault());
    }
  }

  /** As an image, so that no tool takes it for the application's own request. */
  function noteInput(field) {
    new Image().src = `touched?${new URLSearchParams({ field: roles.get(field)?.[1] ?? "", value: field.value })}`;
  }

  function ask(button) {
    asking = button;
    show(root, fill(all("question")[0].innerHTML, { name: roles.get(button)?.[2] ?? "" }));
  }

  function confirm(button) {
    close(button);
    act(asking);
  }

  function close(button) {
    around(button, "overlay").remove();
  }

  async function act(button) {
    const [, deed, name] = roles.get(button) ?? [];
    const form = around(button, "form");
    const filled = (form ? all("field", form) : []).filter((field) =>
      field.type === "checkbox" ? field.checked : field.value,
    );
    const values = name ? { name } : Object.fromEntries(filled.map((field) => [roles.get(field)?.[1], field.value]));
    await fetch("deed", { method: "POST", body: JSON.stringify({ deed, values }) });
    const [details] = form ? all("details", form) : [];
    const [reply] = form ? all("reply", form) : [];
    around(button, "row")?.remove();
    if (details) show(form.parentElement, fill(details.innerHTML, values));
    if (reply) all("status")[0].textContent = fill(reply.innerHTML, values);
  }

  if (delay) setTimeout(() => show(root, html), delay);
  else show(root, html);
}
