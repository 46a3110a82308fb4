// Signing in: by a link's ticket, at the identity provider, by what this browser has kept, or by a pasted key or JWT.

import { call, Problem } from "./lib/api.js";
import { credential, forget, keep } from "./lib/credential.js";
import { fill, h } from "./lib/dom.js";
import { reason } from "./lib/format.js";
import { identify, me, revoke } from "./lib/session.js";
import { button } from "./ui/buttons.js";
import { formDialog } from "./ui/dialogs.js";
import { field, form, input } from "./ui/forms.js";
import { muted, notice } from "./ui/parts.js";
import { brand } from "./ui/shell.js";

const AWAY = "legwork.openid";

export const ticketInUrl = () => new URLSearchParams(location.hash.slice(1)).get("ticket");

/** Resolves once `me` is known, with what went wrong with the link, if anything. @type {() => Promise<string>} */
export async function signIn() {
  const ticket = ticketInUrl();
  const answer = new URLSearchParams(location.search);
  if (ticket !== null || answer.has("state")) history.replaceState(null, "", location.pathname);
  let trouble = "";
  /** @param {unknown} error */
  function note(error) {
    trouble = reason(error);
  }
  await resume().catch(note);
  if (ticket !== null) await redeem("sign-in", { ticket }).catch(note);
  if (answer.has("state")) await comeBack(answer).catch(note);
  if (me.user_id) return trouble;
  const provider = await providerButton().catch(note);
  await ask(trouble, provider ?? null);
  return "";
}

async function resume() {
  const held = credential();
  if (!held) return;
  try {
    Object.assign(me, await identify(held.token));
  } catch (error) {
    if (!(error instanceof Problem && error.status === 401)) throw error;
    forget();
  }
}

/** Null if the server has no identity provider. @type {() => Promise<HTMLElement | null>} */
async function providerButton() {
  const { url, verifier } = await call("GET", "/v1/console/openid", { token: null });
  function leave() {
    sessionStorage.setItem(AWAY, JSON.stringify({ verifier, hash: location.hash }));
    location.assign(url);
  }
  return url && button("Sign in with your company account", leave, "primary");
}

/** @param {URLSearchParams} answer The identity provider's. */
async function comeBack(answer) {
  const { verifier = "", hash = "" } = JSON.parse(sessionStorage.getItem(AWAY) ?? "{}");
  sessionStorage.removeItem(AWAY);
  if (!answer.has("code")) throw new Error("the identity provider did not sign you in");
  await redeem("openid", { code: answer.get("code"), state: answer.get("state"), verifier });
  history.replaceState(null, "", `${location.pathname}${hash}`);
}

/** @type {(route: string, body: object) => Promise<void>} */
async function redeem(route, body) {
  const { key, id } = await call("POST", `/v1/console/${route}`, { body, token: null });
  const [issued, identity, held] = [{ token: key, keyId: id }, await identify(key), credential()];
  const isSomeoneElse =
    me.user_id && (me.user_id !== identity.user_id || me.organization_id !== identity.organization_id);
  // Anyone can send a link to their own organization, in the hope that a secret is then stored there.
  if (isSomeoneElse && !(await agreesToSwitch(identity.organization))) return revoke(issued);
  keep(issued);
  Object.assign(me, identity);
  if (held) await revoke(held);
}

/** @type {(organization: string) => Promise<boolean>} */
const agreesToSwitch = (organization) =>
  new Promise((resolve) => {
    const warning = muted(
      `This link signs you in as another user, of “${organization}”. Go on only if you asked for it.`,
    );
    formDialog("Switch account?", warning, "Switch", () => resolve(true)).addEventListener("close", () =>
      resolve(false),
    );
  });

/** @type {(trouble: string, provider: HTMLElement | null) => Promise<void>} */
const ask = (trouble, provider) =>
  new Promise((resolve) => {
    const box = input("token", { type: "password", required: true, pattern: "\\s*[!-~]+\\s*", placeholder: "lw_…" });
    async function submit() {
      const token = box.value.trim();
      Object.assign(me, await identify(token));
      keep({ token });
      resolve();
    }
    const content = [
      h("h1", {}, "Sign in"),
      provider,
      muted(
        "Open a link from an admin or the one that ",
        h("code", {}, "legwork console"),
        " prints, or paste a credential.",
      ),
      trouble && notice("bad", "You are not signed in", h("p", {}, trouble)),
      form(field("API key or JWT", box, "Kept until this tab closes."), "Sign in", submit, {
        variant: provider ? "" : "primary",
      }),
    ];
    fill(document.body, h("main", "sign-in", brand(), h("div", "card", content)));
    (provider ?? box).focus();
  });
