// Gitea as an office's help desk: issues, labels and milestones. Its lists show 20 to a page.

import { copyFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { conda, home } from "../lib/packages.mjs";
import { run, serve } from "../lib/programs.mjs";
import { CLERK, PASSWORD, sameRecords, sampleNames } from "../lib/samples.mjs";
import { insert, remove, sqliteTables, update } from "../lib/tables.mjs";

const REPOSITORY = "sample-firm/desk";
const NOBODY = 65534;
const LABELS = ["facilities", "payroll", "travel"];

// In the order of their ids. The list goes by name, so the last two are on its second page.
const MILESTONES = [
  ...["Annual audit", "Annual audit follow-up", "Canteen refit", "Car park", "Déménagement d'été", "Fire drill"],
  ...["Fleet renewal", "Fleet renewal north", "Fête de l'équipe", "Garden party", "Health week", "Induction days"],
  ...Array.from({ length: 12 }, (_, at) => `Quarter close ${2031 + at}`),
  ...["Winter stocktake", "Yearbook"],
];

// Oldest first, so the first are on later pages.
const ISSUES = [
  ["Ledger export stalls", "Annual audit"],
  ["Receipts unsorted", "Annual audit"],
  ["Late countersignature", "Annual audit follow-up"],
  ...sampleNames(22).map((name) => [`Shelf count by ${name}`, "Winter stocktake"]),
  ["Assembly point unmarked", "Fire drill"],
  ["Siren too quiet", "Fire drill"],
  ["Warden vests torn", "Fire drill"],
  ["Lift stuck", "Canteen refit"],
  ["Lift stuck again", "Canteen refit"],
  ["Clé de l'entrepôt 倉庫", "Déménagement d'été"],
  ["Crates undelivered", "Déménagement d'été"],
  ["Dishwasher rattles", "Canteen refit"],
].map(([title, milestone], at) => ({ title, milestone, body: `Sample note ${7100 + at * 13}` }));

const settings = (folder, port) => `RUN_MODE = prod
[database]
DB_TYPE = sqlite3
PATH = ${folder}/data.sqlite
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
ROOT_URL = http://127.0.0.1:${port}/
OFFLINE_MODE = true
DISABLE_SSH = true
[service]
REQUIRE_SIGNIN_VIEW = true
[security]
INSTALL_LOCK = true
PASSWORD_HASH_ALGO = pbkdf2_v1
[indexer]
ISSUE_INDEXER_TYPE = db
[cron.update_checker]
ENABLED = false
`;

async function seed(origin) {
  const headers = { authorization: `Basic ${btoa(`${CLERK.login}:${PASSWORD}`)}`, "content-type": "application/json" };
  async function post(path, body) {
    const answer = await fetch(`${origin}/api/v1/${path}`, { method: "POST", headers, body: JSON.stringify(body) });
    if (!answer.ok) throw new Error(`${path}: ${await answer.text()}`);
    return answer.json();
  }
  const [owner, name] = REPOSITORY.split("/");
  await post("orgs", { username: owner });
  await post(`orgs/${owner}/repos`, { name, private: true });
  for (const label of LABELS) await post(`repos/${REPOSITORY}/labels`, { name: label, color: "#557799" });
  for (const title of MILESTONES) await post(`repos/${REPOSITORY}/milestones`, { title });
  for (const issue of ISSUES)
    await post(`repos/${REPOSITORY}/issues`, { ...issue, milestone: MILESTONES.indexOf(issue.milestone) + 1 });
}

async function start({ folder, port }) {
  const origin = `http://127.0.0.1:${port}`;
  // Gitea refuses to run as root, and another user may not be able to read the cache.
  const isRoot = process.getuid() === 0;
  await copyFile(join(home("gitea"), "bin/gitea"), join(folder, "gitea"));
  await writeFile(join(folder, "app.ini"), settings(folder, port));
  if (isRoot) await run(["chown", "-R", `${NOBODY}`, folder]);
  const env = { PATH: "/usr/bin:/bin", HOME: folder, USER: isRoot ? "nobody" : process.env.USER, TZ: "UTC" };
  const options = { cwd: folder, env, ...(isRoot && { uid: NOBODY, gid: NOBODY }) };
  const gitea = [join(folder, "gitea"), "--work-path", folder, "--config", join(folder, "app.ini")];
  await run([...gitea, "migrate"], options);
  const account = ["--username", CLERK.login, "--password", PASSWORD, "--email", CLERK.email];
  await run([...gitea, "admin", "user", "create", "--admin", ...account], options);
  const stop = await serve([...gitea, "web"], origin, options);
  await seed(origin);
  return {
    url: `${origin}/${REPOSITORY}/issues`,
    user: CLERK.login,
    password: PASSWORD,
    seeded: [CLERK.email, ...LABELS, ...MILESTONES, ...ISSUES.flatMap(Object.values)],
    state: () =>
      sqliteTables(join(folder, "data.sqlite"), {
        labels: "select name, color colour, description from label",
        milestones: `select name, is_closed closed,
          nullif(date(nullif(deadline_unix, 0), 'unixepoch'), '9999-12-31') due from milestone`,
        issues: `select i.name, i.content body, i.is_closed closed, m.name milestone
          from issue i left join milestone m on m.id = i.milestone_id`,
      }),
    stop,
  };
}

const SIGN_IN = [
  ["type", "#user_name", CLERK.login],
  ["type", "#password", "{{password}}"],
  ["click", "form button.primary"],
];
const TO_MILESTONES = [...SIGN_IN, ["click", ".list-header a[href$='/milestones']"]];
const search = (text) => [
  ["type", ".list-header input[name=q]", text],
  ["press", ".list-header input[name=q]", "Enter"],
];
const milestoneId = (title) => MILESTONES.indexOf(title) + 1;
const openIssue = (title) => [
  ...SIGN_IN,
  ...search(title),
  ["click", `#issue-list a.issue-title[href$='/${ISSUES.findIndex((issue) => issue.title === title) + 1}']`],
];
const NOTE = ".comment.first .render-content";

/** @type {import("../lib/types.mjs").Task[]} */
const TASKS = [
  {
    name: "add_label",
    sentence: (v) => `Add a label named '${v.label}' in the colour ${v.colour} with the description '${v.description}'`,
    steps: (v) => [
      ...SIGN_IN,
      ["click", ".list-header a[href$='/labels']"],
      ["click", "button.new-label"],
      ["type", "#issue-label-edit-modal input[name=title]", v.label],
      ["type", "#issue-label-edit-modal input[name=color]", v.colour],
      ["type", "#issue-label-edit-modal input[name=description]", v.description],
      ["click", "#issue-label-edit-modal button.approve"],
    ],
    demo: { label: "catering", colour: "#e07a1f", description: "Meals and drinks" },
    cases: [
      { label: "postage", colour: "#2a9d8f", description: "Letters going out" },
      { label: "pay", colour: "#264653", description: "Wages only" },
      { label: "l'accueil", colour: "#e9c46a", description: "Réception 受付" },
      { label: "travel abroad", colour: "#7b2cbf", description: "Needs a visa & a permit" },
      { label: "2031", colour: "#808080", description: "Next year's budget" },
    ],
    change: (state, v) => insert(state.labels, v.label, { colour: v.colour, description: v.description }),
  },
  {
    name: "read_issue",
    sentence: (v) => `Look up the note and the milestone of the issue '${v.title}'`,
    steps: (v) => [
      ...openIssue(v.title),
      ["extract", NOTE, "note"],
      ["extract", ".issue-sidebar-combo:has(> input[name=milestone_id]) .list a.item", "milestone"],
    ],
    demo: { title: "Siren too quiet" },
    cases: ["Crates undelivered", "Lift stuck", "Clé de l'entrepôt 倉庫", "Receipts unsorted", "Roof drips"].map(
      (title) => ({ title }),
    ),
    read: ({ issues }, { title }) => issues[title] && { note: issues[title].body, milestone: issues[title].milestone },
  },
  {
    name: "read_milestone",
    sentence: (v) => `Get the note of every issue in the milestone '${v.milestone}'`,
    steps: (v) => [
      ...TO_MILESTONES,
      ...search(v.milestone),
      ["click", `.milestone-card a[href$='/milestone/${milestoneId(v.milestone)}']`],
      ...[1, 2].flatMap((row) => [
        ["click", `#issue-list > :nth-child(${row}) a.issue-title`],
        ["extract", NOTE, "note"],
        ["back"],
      ]),
    ],
    demo: { milestone: "Fire drill" },
    cases: ["Canteen refit", "Annual audit", "Déménagement d'été", "Winter stocktake", "Roof repair"].map(
      (milestone) => ({ milestone }),
    ),
    read({ issues, milestones }, { milestone }) {
      const own = Object.values(issues).filter((issue) => issue.milestone === milestone);
      return milestones[milestone] && { records: sameRecords(own.map(({ body }) => ({ note: body }))) };
    },
  },
  {
    name: "rename_issue",
    sentence: (v) => `Rename the issue '${v.title}' to '${v.renamed}'`,
    steps: (v) => [
      ...openIssue(v.title),
      ["click", "#issue-title-edit-show"],
      ["type", "#issue-title-editor input", v.renamed],
      ["click", "#issue-title-editor button.primary"],
    ],
    demo: { title: "Warden vests torn", renamed: "Order six jackets" },
    cases: [
      { title: "Dishwasher rattles", renamed: "Pump needs a bearing" },
      { title: "Lift stuck", renamed: "Door sensor dirty" },
      { title: "Clé de l'entrepôt 倉庫", renamed: "Serrure d'entrée changée" },
      { title: "Ledger export stalls", renamed: "Export times out" },
      { title: "Crates", renamed: "Boxes arrived" },
    ],
    change: ({ issues }, v) =>
      v.title in issues && insert(issues, v.renamed, issues[v.title]) && remove(issues, v.title),
  },
  {
    name: "schedule_milestone",
    sentence: (v) => `Make the milestone '${v.milestone}' due on ${v.due}, creating it if need be`,
    steps: (v) => [
      ...TO_MILESTONES,
      ...search(v.milestone),
      ["click", `.milestone-card a[href$='/milestones/${milestoneId(v.milestone)}/edit']`],
      ["type", "input[name=deadline]", v.due],
      ["click", "form.form button.primary"],
    ],
    demo: { milestone: "Health week", due: "2031-04-17" },
    otherDemos: [
      {
        values: { milestone: "Window cleaning", due: "2031-06-23" },
        steps: (v) => [
          ...TO_MILESTONES,
          ...search(v.milestone),
          ["click", "a[href$='/milestones/new']"],
          ["type", "form.form input[name=title]", v.milestone],
          ["type", "input[name=deadline]", v.due],
          ["click", "form.form button.primary"],
        ],
      },
    ],
    cases: [
      { milestone: "Canteen refit", due: "2031-09-30" },
      { milestone: "Annual audit", due: "2032-01-15" },
      { milestone: "Déménagement d'été", due: "2031-07-04" },
      { milestone: "Winter stocktake", due: "2031-12-19" },
      { milestone: "Roof repair", due: "2031-10-08" },
    ],
    change: ({ milestones }, { milestone, due }) =>
      update(milestones, milestone, { due }) || insert(milestones, milestone, { closed: 0, due }),
  },
  {
    name: "delete_milestone",
    sentence: (v) => `Delete the milestone '${v.milestone}'`,
    steps: (v) => [
      ...TO_MILESTONES,
      ...search(v.milestone),
      ["click", `.milestone-card a[data-url$='delete?id=${milestoneId(v.milestone)}']`],
      ["click", ".modal.active .ok.button"],
    ],
    demo: { milestone: "Garden party" },
    cases: ["Car park", "Fleet renewal", "Fête de l'équipe", "Yearbook", "Induction"].map((milestone) => ({
      milestone,
    })),
    change: (state, v) => remove(state.milestones, v.milestone),
  },
];

/** @type {import("../lib/types.mjs").Application} */
export default {
  about: "Gitea 1.25: Go templates, Fomantic UI",
  language: "en",
  install: () => conda("gitea", "gitea=1.25.5"),
  start,
  tasks: () => TASKS,
};
