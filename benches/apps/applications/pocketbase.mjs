// PocketBase's dashboard as a lending library's register. It loads 40 records at a time, newest first.

import { join } from "node:path";
import { home, prepare } from "../lib/packages.mjs";
import { run, serve } from "../lib/programs.mjs";
import { CLERK, PASSWORD, sampleNames } from "../lib/samples.mjs";
import { insert, remove, sqliteTables, update } from "../lib/tables.mjs";

const PROGRAM = "github.com/pocketbase/pocketbase/examples/base@v0.36.8";
const PLANS = ["Basic", "Family", "Family Plus", "Étudiant"];

// Oldest first, so the first are not loaded at first.
const MEMBERS = [
  ...["Petra Oldfield", "Quentin Early"],
  ...sampleNames(52),
  ...["Rita Stand", "Rita Standin", "Sven Dummy", "Noémie O'Faux 見本", "Ulla Mockup"],
  ...["Vera Place", "Vera Placeholder", "Walt Proxy", "Íñigo D'Essai", "Yara Draft"],
].map((name, at) => ({ name, phone: `555-01${at + 10}`, plan: PLANS[at % 2] }));

async function seed(origin) {
  const headers = { "content-type": "application/json" };
  async function post(path, body) {
    const request = { method: "POST", headers, body: JSON.stringify(body) };
    const answer = await fetch(`${origin}/api/collections${path}`, request);
    if (!answer.ok) throw new Error(`${path}: ${await answer.text()}`);
    return answer.json();
  }
  const { token } = await post("/_superusers/auth-with-password", { identity: CLERK.email, password: PASSWORD });
  headers.authorization = token;
  const members = await post("", {
    name: "members",
    fields: [
      { name: "name", type: "text", presentable: true },
      { name: "phone", type: "text" },
      { name: "plan", type: "select", values: PLANS, maxSelect: 1 },
    ],
  });
  await post("", {
    name: "loans",
    fields: [
      { name: "book", type: "text" },
      { name: "member", type: "relation", collectionId: members.id, maxSelect: 1 },
      { name: "days", type: "number" },
    ],
  });
  for (const member of MEMBERS) await post("/members/records", member);
}

async function start({ folder, port }) {
  const url = `http://127.0.0.1:${port}/_/`;
  const pocketbase = [join(home("pocketbase"), "base"), "--dir", join(folder, "data"), "--automigrate=false"];
  await run([...pocketbase, "superuser", "upsert", CLERK.email, PASSWORD]);
  const stop = await serve([...pocketbase, "serve", "--http", `127.0.0.1:${port}`], url, { cwd: folder });
  await seed(new URL(url).origin);
  return {
    url,
    user: CLERK.email,
    password: PASSWORD,
    seeded: MEMBERS.flatMap(({ name, phone }) => [name, phone]),
    state: () =>
      sqliteTables(join(folder, "data/data.db"), {
        members: "select name, phone, plan from members",
        loans: "select book, m.name member, days from loans left join members m on m.id = member",
      }),
    stop,
  };
}

const toCollection = (name) => [
  ["type", "input[type=email]", CLERK.email],
  ["type", "input[type=password]", "{{password}}"],
  ["click", "button[type=submit]"],
  ["click", `a.sidebar-list-item[title=${name}]`],
];
const search = (within, text) => [
  ["type", `${within} .searchbar .cm-content`, text],
  ["press", `${within} .searchbar .cm-content`, "Enter"],
];
const openMember = (name) => [
  ...toCollection("members"),
  ...search("main", name),
  ["click", `xpath///td[contains(@class, 'col-field-name')][normalize-space()="${name}"]`],
];
// Its fields get new ids each time that they are drawn.
const field = (label, control) => `xpath///form//label[normalize-space()='${label}']/following-sibling::${control}`;
const PLAN = field("plan", "div//div[contains(@class, 'selected-container')]");
const SAVE = ["click", ".record-panel .panel-footer button[type=submit]"];

/** @type {import("../lib/types.mjs").Task[]} */
const TASKS = [
  {
    name: "read_member",
    sentence: (v) => `Look up the phone number and plan of the member ${v.name}`,
    steps: (v) => [...openMember(v.name), ["extract", field("phone", "textarea"), "phone"], ["extract", PLAN, "plan"]],
    demo: { name: "Ulla Mockup" },
    cases: ["Sven Dummy", "Rita Stand", "Noémie O'Faux 見本", "Petra Oldfield", "Xaver Nobody"].map((name) => ({
      name,
    })),
    read: ({ members }, { name }) => members[name],
  },
  {
    name: "change_plan",
    sentence: (v) => `Move ${v.name} to the ${v.plan} plan`,
    steps: (v) => [
      ...openMember(v.name),
      ["click", PLAN],
      ["click", `xpath///div[contains(@class, 'dropdown-item')][normalize-space()='${v.plan}']`],
      SAVE,
    ],
    demo: { name: "Ulla Mockup", plan: "Family Plus" },
    cases: [
      { name: "Sven Dummy", plan: "Family Plus" },
      { name: "Rita Stand", plan: "Family" },
      { name: "Noémie O'Faux 見本", plan: "Étudiant" },
      { name: "Petra Oldfield", plan: "Family" },
      { name: "Xaver Nobody", plan: "Basic" },
    ],
    change: (state, { name, plan }) => update(state.members, name, { plan }),
  },
  {
    name: "add_loan",
    sentence: (v) => `Lend "${v.book}" to ${v.member} for ${v.days} days`,
    steps: (v) => [
      ...toCollection("loans"),
      ["click", ".page-header .btn-expanded"],
      ["type", field("book", "textarea"), v.book],
      ["click", ".list-item-btn button"],
      ...search(".overlay-panel", v.member),
      ["click", `xpath///div[contains(@class, 'picker-list')]//span[normalize-space()="${v.member}"]`],
      ["click", "xpath///button[normalize-space()='Set selection']"],
      ["type", field("days", "input"), v.days],
      SAVE,
    ],
    demo: { book: "Tides of Nowhere", member: "Ulla Mockup", days: "14" },
    cases: [
      { book: "A Short Winter", member: "Sven Dummy", days: "21" },
      { book: "Bread at Home", member: "Rita Stand", days: "7" },
      { book: "L'Île aux 猫", member: "Noémie O'Faux 見本", days: "28" },
      { book: "Maps and Myths", member: "Petra Oldfield", days: "10" },
      { book: "The Last Tram", member: "Xaver Nobody", days: "5" },
    ],
    change: ({ members, loans }, { book, member, days }) =>
      member in members && insert(loans, book, { member, days: Number(days) }),
  },
  {
    name: "delete_member",
    sentence: (v) => `Delete the member ${v.name}`,
    steps: (v) => [
      ...openMember(v.name),
      ["click", "[aria-label='More record options']"],
      ["click", ".dropdown-item.txt-danger"],
      ["click", ".confirm-popup .btn-danger"],
    ],
    demo: { name: "Yara Draft" },
    cases: ["Walt Proxy", "Vera Place", "Íñigo D'Essai", "Quentin Early", "Ulla Mock"].map((name) => ({ name })),
    change: (state, v) => remove(state.members, v.name),
  },
];

/** @type {import("../lib/types.mjs").Application} */
export default {
  about: "PocketBase 0.36: a Svelte single-page app, CodeMirror",
  isSinglePage: true,
  language: "en",
  install: () =>
    prepare("pocketbase", PROGRAM, (GOBIN) => run(["go", "install", PROGRAM], { env: { ...process.env, GOBIN } })),
  start,
  tasks: () => TASKS,
};
