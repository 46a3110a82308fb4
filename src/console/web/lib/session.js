// Who is signed in. The server decides what they may do; the console only hides what it would refuse.

import { call } from "./api.js";
import { credential, leave } from "./credential.js";

export const me = { user_id: "", organization_id: "", name: "", role: "", organization: "" };

export const isAdmin = () => ["admin", "owner"].includes(me.role);
export const isOperator = () => ["operator", "owner"].includes(me.role);

/** Nobody grants or revokes a role above their own. */
export function rolesWithinMine() {
  const roles = { member: true, admin: isAdmin(), operator: isOperator(), owner: me.role === "owner" };
  return Object.entries(roles).flatMap(([role, isWithin]) => (isWithin ? [role] : []));
}

/** @type {(token: string) => Promise<typeof me>} */
export async function identify(token) {
  const [identity, { name }] = await Promise.all(
    ["/v1/me", "/v1/organization"].map((path) => call("GET", path, { token })),
  );
  // An organization that a JWT brought has its id for a name until an admin gives it one.
  return { ...identity, organization: name === identity.organization_id ? "Your organization" : name };
}

/** Revokes a key that was made for this browser. @type {(held: import("./credential.js").Credential) => Promise<void>} */
export async function revoke({ token, keyId }) {
  if (keyId) await call("DELETE", `/v1/keys/${keyId}`, { token });
}

export async function signOut() {
  const held = credential();
  // The key leaves this browser even if the server is away.
  if (held) await revoke(held).catch(() => {});
  leave();
}
