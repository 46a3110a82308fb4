import { call, get, post } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { when } from "../lib/format.js";
import { refresh } from "../lib/router.js";
import { button } from "../ui/buttons.js";
import { changed, confirmButton, formDialog, showOnce } from "../ui/dialogs.js";
import { checkbox, field, input } from "../ui/forms.js";
import { badge, card, chips, empty } from "../ui/parts.js";
import { table } from "../ui/table.js";

const EVENTS = ["run.ended", "batch.ended", "batch.paused", "job.failed", "workflow.upstream_changed"];

/** @type {(webhook: Webhook) => Child} */
const deleteButton = ({ id, url }) =>
  confirmButton(
    "Delete",
    "Delete this webhook?",
    `Nothing more is sent to ${url}.`,
    () => changed(call("DELETE", `/v1/webhooks/${id}`), "The webhook is deleted."),
    "small",
  );

/** @type {(webhook: Webhook) => Child} */
const deliveries = (webhook) =>
  webhook.deliveries.length
    ? webhook.deliveries.map(({ status, error, created_at }) =>
        h("p", {}, badge(status), " ", when(created_at), error && h("small", {}, ` ${error}`)),
      )
    : "None yet";

/** @type {Column<Webhook>[]} */
const COLUMNS = [
  ["URL", (webhook) => webhook.url, "half"],
  ["Events", (webhook) => chips(webhook.events), "half"],
  ["Last deliveries", deliveries, "half"],
  ["Created", (webhook) => when(webhook.created_at), "number"],
  ["", deleteButton, "number"],
];

export async function webhooksTab() {
  const { items } = await get("/v1/webhooks");
  const list = items.length
    ? table("Webhooks", COLUMNS, items)
    : empty("No webhooks", "Have Legwork tell your systems when a run or a batch ends.");
  return card("Webhooks", list, {
    about: "Signed by the Standard Webhooks convention.",
    buttons: button("New webhook", createWebhook, "primary"),
  });
}

function createWebhook() {
  const url = input("url", { type: "url", required: true, placeholder: "https://hooks.example/legwork" });
  const ticks = EVENTS.map((event) => checkbox(event, true));
  const events = h(
    "fieldset",
    {},
    h("legend", {}, "Events"),
    ticks.map((tick) => field(tick.name, tick)),
  );
  formDialog("New webhook", [field("URL", url), events], "Create", async () => {
    const { secret } = await post("/v1/webhooks", {
      url: url.value,
      events: ticks.filter((tick) => tick.checked).map((tick) => tick.name),
    });
    showOnce("The webhook's signing secret", "Secret", secret);
    refresh();
  });
}
