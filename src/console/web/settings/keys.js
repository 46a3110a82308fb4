import { call, get, post } from "../lib/api.js";
import { credential } from "../lib/credential.js";
import { h } from "../lib/dom.js";
import { label, when } from "../lib/format.js";
import { refresh } from "../lib/router.js";
import { isAdmin, isOperator } from "../lib/session.js";
import { button } from "../ui/buttons.js";
import { changed, confirmButton, formDialog, showOnce } from "../ui/dialogs.js";
import { field, input, select } from "../ui/forms.js";
import { actions, badge, card, empty } from "../ui/parts.js";
import { pagedTable } from "../ui/table.js";

/** @type {(key: ApiKey) => Child} */
const revokeButton = (key) =>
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
  ["Role", (key) => label(key.role)],
  ["Created", (key) => when(key.created_at), "number"],
  ["", revokeButton, "number"],
];

export async function keysTab() {
  /** @type {(cursor?: string) => Promise<Page<ApiKey>>} */
  const load = (cursor) => get("/v1/keys", { cursor });
  const list =
    pagedTable("Keys", COLUMNS, await load(), load) ??
    empty("No keys", "A key lets a script, an agent or the command line act for you.");
  return card("API keys", list, {
    about: "Signing in by link makes a key too; signing out revokes it.",
    buttons: button("New key", createKey, "primary"),
  });
}

function createKey() {
  const name = input("name", { required: true, placeholder: "Nightly import" });
  const roles = Object.entries({
    member: true,
    admin: isAdmin(),
    operator: isOperator(),
    owner: isAdmin() && isOperator(),
  });
  const role = select(
    "role",
    roles.filter(([, allowed]) => allowed).map(([role]) => role),
  );
  const hint = "An admin approves and publishes. An operator runs the queues and stores. An owner is both.";
  formDialog("New key", [field("Name", name), field("Role", role, hint)], "Create", async () => {
    const { key } = await post("/v1/keys", { name: name.value, role: role.value });
    showOnce("Your new key", "Key", key);
    refresh();
  });
}
