// Tells the test where on the screen each element with an id is, and which one the pointer is over.

/** @param {string} path @param {Record<string, string>} fields */
const tell = (path, fields) => fetch(`${path}?${new URLSearchParams(fields)}`);

addEventListener("pointermove", ({ target }) => {
  if (target instanceof Element && target.id && target.localName !== "iframe") tell("/over", { id: target.id });
});

setInterval(() => {
  if (window !== top || document.hidden) return;
  const places = [...document.querySelectorAll("[id]")].map((element) => {
    const { left, top, width, height } = element.getBoundingClientRect();
    const x = screenX + (outerWidth - innerWidth) / 2 + left + width / 2;
    return [element.id, `${Math.round(x)} ${Math.round(screenY + outerHeight - innerHeight + top + height / 2)}`];
  });
  tell("/where", Object.fromEntries(places));
}, 100);
