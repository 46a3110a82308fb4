// The audit log: who changed, approved, published, ran or revoked what.

import { get } from "../lib/api.js";
import { label, when } from "../lib/format.js";
import { go } from "../lib/router.js";
import { link } from "../ui/buttons.js";
import { select } from "../ui/forms.js";
import { card, empty } from "../ui/parts.js";
import { pagedTable } from "../ui/table.js";
import { membersBut } from "./members.js";

/** By an action's first word. @type {Record<string, string>} */
const PAGES = { workflow: "workflows", run: "runs", batch: "batches" };

/** @type {(event: AuditEvent) => Child} */
function subject({ action, subject_id, subject_name }) {
  const [kind] = action.split(".");
  return PAGES[kind] ? link(subject_name ?? `This ${kind}`, `/${PAGES[kind]}/${subject_id}`) : subject_name;
}

/** @type {(event: AuditEvent) => string} */
function particulars(event) {
  const details = /** @type {Record<string, unknown>} */ (event.details);
  const version = details.version ?? details.current_version;
  return [version && `Version ${version}`, details.role, details.status, details.cron]
    .filter(Boolean)
    .map(String)
    .map(label)
    .join(", ");
}

/** @type {Column<AuditEvent>[]} */
const COLUMNS = [
  ["Who", (event) => event.user_name ?? "The operator"],
  ["Did", (event) => label(event.action.replace(".", " "))],
  ["To", subject, "main"],
  ["Details", particulars],
  ["When", (event) => when(event.created_at), "number"],
];

/** @param {URLSearchParams} query */
export async function auditTab(query) {
  const user_id = query.get("user") ?? "";
  /** @type {(cursor?: string) => Promise<Page<AuditEvent>>} */
  const load = (cursor) => get("/v1/audit-log", { user_id, cursor });
  const [page, members] = await Promise.all([load(), membersBut("")]);
  const who = Object.assign(select("user", [["", "Everyone"], ...members], user_id), { ariaLabel: "Whose events" });
  who.addEventListener("change", () => go(`/settings/audit_log?user=${who.value}`));
  const list = pagedTable("Events", COLUMNS, page, load) ?? empty("No events", "Changes and runs are listed here.");
  return card("Audit log", list, { buttons: who });
}
