import { fill, h } from "./lib/dom.js";
import { reason } from "./lib/format.js";
import { refresh, route } from "./lib/router.js";
import { inboxPage } from "./inbox/page.js";
import { manualPage } from "./live/manual.js";
import { teachingPage } from "./live/teaching.js";
import { listingPage, marketplacePage } from "./marketplace/listings.js";
import { operatorPage } from "./operator/page.js";
import { runsPage } from "./runs/list.js";
import { runPage } from "./runs/page.js";
import { proposalPage } from "./runs/proposal.js";
import { settingsPage } from "./settings/page.js";
import { signIn, ticketInUrl } from "./sign-in.js";
import { button, link, toast } from "./ui/buttons.js";
import { formDialog } from "./ui/dialogs.js";
import { empty, muted, pageHead } from "./ui/parts.js";
import { applyTheme, shell } from "./ui/shell.js";
import { batchPage } from "./workflows/batch.js";
import { workflowsPage } from "./workflows/list.js";
import { workflowPage } from "./workflows/page.js";

/** An id is nothing but hex digits and dashes, so a link cannot steer a request to another route. @type {import("./lib/router.js").Route[]} */
const ROUTES = [
  [/^(\/runs)?$/, runsPage],
  [/^\/runs\/(?<id>[\da-f-]+)$/, runPage],
  [/^\/runs\/(?<id>[\da-f-]+)\/save$/, proposalPage],
  [/^\/runs\/(?<id>[\da-f-]+)\/teach$/, teachingPage],
  [/^\/runs\/(?<id>[\da-f-]+)\/use$/, manualPage],
  [/^\/inbox$/, inboxPage],
  [/^\/workflows$/, workflowsPage],
  [/^\/workflows\/(?<id>[\da-f-]+)(\/(?<tab>\w+))?$/, workflowPage],
  [/^\/batches\/(?<id>[\da-f-]+)$/, batchPage],
  [/^\/marketplace$/, marketplacePage],
  [/^\/marketplace\/(?<id>[\da-f-]+)$/, listingPage],
  [/^\/operator$/, operatorPage],
  [/^\/settings(\/(?<tab>\w+))?$/, settingsPage],
];

/** @type {(error: unknown) => Child} */
const failure = (error) => [
  pageHead("This page cannot be shown"),
  h(
    "div",
    "card",
    empty(
      reason(error),
      "It may have been deleted, or your role may not reach it.",
      button("Try again", refresh),
      link("Go to runs", "/runs", "button"),
    ),
  ),
];

// A link that is opened in this tab changes the fragment alone, and loads nothing by itself.
addEventListener("hashchange", () => ticketInUrl() !== null && location.reload());
applyTheme();
const trouble = await signIn();
const main = h("main", "stack");
fill(document.body, shell(main));
route(main, ROUTES, failure, (leave) =>
  formDialog("Leave without saving?", muted("Your changes on this page will be lost."), "Leave", leave, "danger"),
);
if (trouble) toast(trouble, "bad");
