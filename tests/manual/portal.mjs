// What stands in for https://portal.example: a made-up portal that looks up customers or members.

import { readFileSync } from "node:fs";
import { serve } from "./servers.mjs";

const WHERE = readFileSync(new URL("../pages/recording/where.js", import.meta.url), "utf8");

export const PASSWORD = "Zq7-manual-secret";
export const planOf = (key) => ["Basic", "Gold", "Silver"][key.at(-1) % 3];
export const balanceOf = (key) => `${key.match(/\d+/)}0.00`;

/**
 * `noun` is what it looks up. With `user`, the label of a field, it asks for a login, and with `asksCode` then for a
 * code. `isLive` makes it answer as one types, and `isWatched` makes it tell a desk where its elements are.
 */
export async function startPortal({ noun = "Customer", user, asksCode, isLive, isWatched, tls } = {}) {
  const field = noun.toLowerCase();
  const record = (key) =>
    `<h2>${noun} ${key}</h2><dl><dt>Plan<dd id=plan>${planOf(key)}<dt>Balance<dd id=balance>${balanceOf(key)}</dl>`;
  const page = (body) =>
    portal.edit(`<!doctype html><html lang=en><title>Portal</title><h1>Portal</h1>${body}
      ${isWatched ? `<script type=module>${WHERE}</script>` : ""}`);

  function answer({ path, fields, headers }, response) {
    const redirect = (location) => response.writeHead(303, { location }).end();
    const admit = () => response.setHeader("set-cookie", "session=1") && redirect("/");
    if (path === "/login" && fields.password !== PASSWORD) return page("<p role=alert>Wrong password");
    if (path === "/login" && asksCode)
      return page(`<form method=post action=/code><label>Code <input id=code name=code autocomplete=one-time-code>
        </label><button>Verify</button></form>`);
    if (path === "/login" || path === "/code") return admit();
    if (user && !headers.cookie)
      return page(`<form method=post action=/login><label>${user} <input id=user name=user></label>
        <label>Password <input id=password name=password type=password></label><button>Sign in</button></form>`);
    const shown = path === "/lookup" ? record(fields[field]) : "";
    if (isLive && shown) return shown;
    const asOneTypes = `oninput="fetch('/lookup?${field}=' + value).then(async (it) => found.innerHTML = await it.text())"`;
    return page(`<form action=/lookup><label>${noun} <input id=${field} name=${field} ${isLive ? asOneTypes : ""}>
      </label><button id=go>Look up</button></form><div id=found>${shown}</div>`);
  }

  const portal = {
    ...(await serve(answer, tls)),
    /** Changes each page, as a redesign would. */
    edit: (html) => html,
    /** The keys that were looked up since the last call. */
    lookedUp() {
      const keys = portal.at("/lookup").map(({ fields }) => fields[field]);
      const fresh = keys.slice(seen);
      seen = keys.length;
      return fresh;
    },
    signIns: () => portal.at("/login").map(({ fields }) => [fields.user, fields.password]),
  };
  let seen = 0;
  return portal;
}

const type = (target, value) => ({ action_type: "type", target, value });
const click = (target) => ({ action_type: "click", target });

export const SIGN_IN = [type("#user", "clerk"), type("#password", "{{portal_password}}"), click("button")];
export const GIVE_CODE = [type("#code", "{{portal_code}}"), click("button")];
export const LOOK_UP = [
  type("#customer", "C-1001"),
  click("#go"),
  { action_type: "extract", target: "#balance", value: "balance" },
];
