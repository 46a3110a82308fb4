// Where the bearer credential is kept. No cookie is used, so no other site's request carries it.

const NAME = "legwork.credential";

/** @typedef {{ token: string, keyId?: string }} Credential `keyId` names a key that was made for this browser. */

/** @type {() => Credential | null} */
export const credential = () => JSON.parse(sessionStorage.getItem(NAME) ?? localStorage.getItem(NAME) ?? "null");

/** A key made for this browser lasts until sign-out or its expiry; a pasted one, until its tab closes. @param {Credential} given */
export function keep(given) {
  sessionStorage.removeItem(NAME);
  (given.keyId ? localStorage : sessionStorage).setItem(NAME, JSON.stringify(given));
}

// This tab must not go on showing one account while it acts as the one that another tab has signed in.
addEventListener("storage", ({ key }) => key === NAME && !sessionStorage.getItem(NAME) && location.reload());

export function forget() {
  (sessionStorage.getItem(NAME) ? sessionStorage : localStorage).removeItem(NAME);
}

/** Forgets the credential, and with it all that the page holds. */
export function leave() {
  forget();
  location.reload();
}
