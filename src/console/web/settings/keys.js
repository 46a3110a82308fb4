import { call, get, post } from "../lib/api.js";
import { credential } from "../lib/credential.js";
import { h } from "../lib/dom.js";
import { label, when } from "../lib/format.js";
import { refresh } from "../lib/router.js";
import { isAdmin, me, rolesWithinMine } from "../lib/session.js";
import { button } from "../ui/buttons.js";
import { changed, confirmButton, formDialog, showOnce } from "../ui/dialogs.js";
import { field, input, select } from "../ui/forms.js";
import { actions, badge, card, empty } from "../ui/parts.js";
import { pagedTable } from "../ui/table.js";
import { membersBut, roleField } from "./members.js";

/** @type {(key: ApiKey) => Child} */
const revokeButton = (key) =>
  rolesWithinMine().includes(key.role) &&
  confirmButton(
    "Revoke",
    `Revoke “${key.name}”?`,
    "Whatever uses this key stops working at once.",
    () => changed(call("DELETE", `/v1/keys/${key.id}`), "The key is revoked."),
    "small",
  );

/** @type {Column<ApiKey>[]} */
const COLUMNS = [
  [
    "Name",
    (key) => actions(h("strong", {}, key.name), credential()?.token.startsWith(key.prefix) && badge("this_browser")),
    "main",
  ],
  ["Key", (key) => h("code", {}, `${key.prefix}…`)],
  ["Acts as", (key) => key.user_name],
  ["Role", (key) => label(key.role)],
  ["Created", (key) => when(key.created_at), "number"],
  ["Expires", (key) => (key.expires_at ? when(key.expires_at) : "Never"), "number"],
  ["", revokeButton, "number"],
];

export async function keysTab() {
  /** @type {(cursor?: string) => Promise<Page<ApiKey>>} */
  const load = (cursor) => get("/v1/keys", { cursor });
  const list =
    pagedTable("Keys", COLUMNS, await load(), load) ??
    empty("No keys", "A key lets a script, an agent or the command line act for you.");
  return card("API keys", list, {
    about: "Signing in makes a key too, which expires; signing out revokes it.",
    buttons: button("New key", createKey, "primary"),
  });
}

async function createKey() {
  const name = input("name", { required: true, placeholder: "Nightly import" });
  const [role, roleRow] = roleField();
  /** @type {[string, string][]} */
  const choices = isAdmin()
    ? [["", "A new member with the key's name"], [me.user_id, "Me"], ...(await membersBut(me.user_id))]
    : [];
  const user = select("user_id", choices);
  const userRow =
    isAdmin() && field("Acts as", user, "Whoever holds the key sees that member's runs and private workflows.");
  formDialog("New key", [field("Name", name), roleRow, userRow], "Create", async () => {
    const user_id = isAdmin() ? user.value || newId() : me.user_id;
    const { key } = await post("/v1/keys", { name: name.value, role: role.value, user_id });
    showOnce("Your new key", "Key", key);
    refresh();
  });
}

/** A page without TLS has no `randomUUID`. */
const newId = () =>
  [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
