// Stored secrets, and the logins that runs have saved.

import { call, get } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { slotted, split, when } from "../lib/format.js";
import { button } from "../ui/buttons.js";
import { changed, confirmButton, formDialog } from "../ui/dialogs.js";
import { field, input, select, textarea } from "../ui/forms.js";
import { actions, badge, card, chips, empty } from "../ui/parts.js";
import { pagedTable, table } from "../ui/table.js";

/** @type {Record<string, string>} */
const KINDS = {
  password: "Password",
  totp: "One-time-code seed",
  pushed_code: "Code by e-mail or text",
  client_certificate: "Client certificate",
};
/** @type {Record<string, string>} */
const HINTS = {
  totp: "The seed in base32, or an otpauth:// URL.",
  pushed_code:
    "Optional: a regular expression that finds the code in the message that your mail rule or gateway pushes.",
  client_certificate: "The certificate and its key in PEM, one after the other.",
};

/** @type {(name: string) => string} */
const pathOf = (name) => `/v1/secrets/${encodeURIComponent(name)}`;

/** @type {(secret: Secret) => Child} */
function secretButtons(secret) {
  if (!secret.may_change) return null;
  const remove = () => changed(call("DELETE", pathOf(secret.name)), "The secret is deleted.");
  const consequence = "Workflows that use it can no longer sign in, and the logins saved at its origins go too.";
  return actions(
    button("Replace", () => store(secret), "small"),
    confirmButton("Delete", `Delete “${secret.name}”?`, consequence, remove, "small"),
  );
}

/** @type {Column<Secret>[]} */
const SECRET_COLUMNS = [
  ["Name", (secret) => h("code", {}, secret.name)],
  ["Kind", (secret) => (secret.answers_http ? "Password, also for HTTP" : KINDS[secret.kind])],
  ["Typed only at", (secret) => chips(secret.origins), "main"],
  ["Stored", (secret) => when(secret.updated_at), "number"],
  ["", secretButtons, "number"],
];

/** @type {(login: SavedLogin) => Child} */
function loginButtons(login) {
  const path = `/v1/logins/${login.id}`;
  function setSessions() {
    const sessions = input("sessions", { type: "number", required: true, min: 1, value: login.sessions });
    const hint = "Each signs in for itself. Raise it only if a second sign-in leaves the first one working.";
    formDialog("Sessions of this login", field("Runs side by side", sessions, hint), "Save", () =>
      changed(call("PATCH", path, { body: { sessions: sessions.valueAsNumber } }), "Saved."),
    );
  }
  return actions(
    button("Sessions", setSessions, "small"),
    button("Forget", () => changed(call("DELETE", path), "The next run signs in afresh."), "small"),
  );
}

/** @type {Column<SavedLogin>[]} */
const LOGIN_COLUMNS = [
  ["Login", (login) => [login.origin, h("small", "clipped", slotted(login.account ?? ""))], "main"],
  ["Last used by", (login) => login.user_name ?? "–"],
  ["State", (login) => badge(login.refused_at ? "refused" : login.saved_at ? "works" : "not_signed_in_yet")],
  ["Sessions", (login) => login.sessions, "number"],
  ["Since", (login) => when(login.refused_at ?? login.saved_at), "number"],
  ["", loginButtons, "number"],
];

export async function secretsTab() {
  /** @type {(cursor?: string) => Promise<Page<SavedLogin>>} */
  const loadLogins = (cursor) => get("/v1/logins", { cursor });
  const [{ items }, logins] = await Promise.all([get("/v1/secrets"), loadLogins()]);
  const secrets = items.length
    ? table("Secrets", SECRET_COLUMNS, items)
    : empty("No secrets", "Store a portal's password, and workflows sign in with it.");
  const saved =
    pagedTable("Saved logins", LOGIN_COLUMNS, logins, loadLogins) ??
    empty("No saved logins", "A run that signs in keeps its login for the next one.");
  return [
    card("Secrets", secrets, {
      about: "Encrypted, and never shown again.",
      buttons: button("New secret", () => store(), "primary"),
    }),
    card("Saved logins", saved, {
      about: "A refused login is not tried again until it is forgotten or its secret is replaced.",
    }),
  ];
}

/** @param {Secret} [old] */
function store(old) {
  const name = input("name", {
    required: true,
    value: old?.name,
    readonly: Boolean(old),
    placeholder: "portal_password",
  });
  const kind = select("kind", Object.entries(KINDS), old?.kind);
  const holder = h("div", "stack");
  const username = input("username");
  function offerValue() {
    const isPassword = kind.value === "password";
    const box =
      kind.value === "client_certificate"
        ? textarea("value", "", { required: true, rows: 5, class: "mono", spellcheck: "false" })
        : input("value", { type: "password", required: kind.value !== "pushed_code", autocomplete: "new-password" });
    const hint = old?.answers_http
      ? "Leave it empty to keep the user."
      : "Only if the browser itself asks for one, in a small window of its own.";
    fill(holder, field("Value", box, HINTS[kind.value]), isPassword && field("User name", username, hint));
    return box;
  }
  let value = offerValue();
  kind.addEventListener("change", () => {
    value = offerValue();
  });
  const origins = textarea("origins", old?.origins.join("\n"), {
    required: true,
    placeholder: "https://portal.example",
  });
  const fields = [
    field("Name", name),
    field("Kind", kind),
    holder,
    field("Origins", origins, "The only places where it may be typed; one a line."),
  ];
  formDialog(old ? "Replace secret" : "New secret", fields, "Store", () => {
    const body = {
      kind: kind.value,
      value: value.value,
      username: (username.isConnected && username.value) || undefined,
      origins: split(origins.value),
    };
    return changed(
      call("PUT", pathOf(name.value), { body, query: { replace: Boolean(old) } }),
      "The secret is stored.",
    );
  });
}
