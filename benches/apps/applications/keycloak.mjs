// Keycloak's console for a firm's accounts, behind its OpenID Connect login. It shows 10 users to a page.

import { rm } from "node:fs/promises";
import { join } from "node:path";
import { home, prepare } from "../lib/packages.mjs";
import { run, serve } from "../lib/programs.mjs";
import { CLERK, PASSWORD, sampleNames } from "../lib/samples.mjs";
import { byKey, insert, remove, update } from "../lib/tables.mjs";

const VERSION = "26.0.7";
// The list goes by name, so the last is on its second page.
const GROUPS = [
  ...["Accounts", "Accounts payable", "Buying", "Catering", "Dispatch", "Drivers", "Facilities", "Gestion d'équipe"],
  ...["Legal", "Marketing", "Reception", "Warehouse"],
];

// The list goes by user name, so the last two are on its second page.
const PEOPLE = [
  ["abrook", "Anton", "Brook"],
  ["bfield", "Berta", "Fieldgate"],
  ["cmoor", "Carl", "Moor"],
  ["cmoore", "Cora", "Moore"],
  ["dnoël", "Désirée", "O'Noël"],
  ["eglen", "Emil", "Glen"],
  ["fdale", "Frida", "Dale"],
  ["ghill", "Gus", "Hill"],
  ["ghillier", "Greta", "Hillier"],
  ["hmüller", "Hanne", "Müller"],
  ...sampleNames(8).map((name, at) => [`temp${at + 10}`, ...name.split(" ")]),
  ["wmarsh", "Willa", "Marsh"],
  ["yvale", "Yusuf", "Vale"],
].map(([username, firstName, lastName], at) => ({
  username,
  firstName,
  lastName,
  email: `staff${at + 300}@example.test`,
}));

const REALM = {
  realm: "office",
  enabled: true,
  groups: GROUPS.map((name) => ({ name })),
  users: [
    ...PEOPLE,
    {
      username: CLERK.login,
      email: CLERK.email,
      firstName: CLERK.name.split(" ")[0],
      lastName: CLERK.name.split(" ")[1],
      credentials: [{ type: "password", value: PASSWORD }],
      clientRoles: { "realm-management": ["realm-admin"] },
    },
  ].map((user) => ({ ...user, enabled: true })),
};

const install = () =>
  prepare("keycloak", VERSION, async (folder) => {
    const artifact = `-Dartifact=org.keycloak:keycloak-quarkus-dist:${VERSION}:tar.gz`;
    await run(["mvn", "--batch-mode", "--quiet", "dependency:copy", artifact, `-DoutputDirectory=${folder}`]);
    const archive = join(folder, `keycloak-quarkus-dist-${VERSION}.tar.gz`);
    await run(["tar", "--extract", "--strip-components=1", "--file", archive, "--directory", folder]);
    await rm(archive);
    await run([join(folder, "bin/kc.sh"), "build", "--db=dev-mem"]);
  });

/** A client of the admin API. Its token lasts a minute. */
async function connect(origin) {
  const grant = { grant_type: "password", client_id: "admin-cli", username: "root", password: PASSWORD };
  const login = { method: "POST", body: new URLSearchParams(grant) };
  const { access_token } = await (await fetch(`${origin}/realms/master/protocol/openid-connect/token`, login)).json();
  const headers = { authorization: `Bearer ${access_token}`, "content-type": "application/json" };
  return async (path, body) => {
    const request = { method: body ? "POST" : "GET", headers, body: JSON.stringify(body) };
    const answer = await fetch(`${origin}/admin/realms${path}`, request);
    if (!answer.ok) throw new Error(`${path}: ${await answer.text()}`);
    return body ? undefined : answer.json();
  };
}

async function state(origin) {
  const call = await connect(origin);
  const users = [];
  for (const { id, username, firstName, lastName, email, enabled } of await call("/office/users")) {
    const groups = (await call(`/office/users/${id}/groups`)).map(({ name }) => name);
    users.push({ username, firstName, lastName, email, enabled, groups });
  }
  return { users: byKey(users), groups: byKey((await call("/office/groups")).map(({ name }) => ({ name }))) };
}

async function start({ folder, port }) {
  const origin = `http://127.0.0.1:${port}`;
  const listen = ["--http-enabled=true", "--http-host=127.0.0.1", `--http-port=${port}`, "--hostname-strict=false"];
  const server = [join(home("keycloak"), "bin/kc.sh"), "start", "--optimized", "--cache=local", ...listen];
  const env = { ...process.env, KC_BOOTSTRAP_ADMIN_USERNAME: "root", KC_BOOTSTRAP_ADMIN_PASSWORD: PASSWORD };
  const stop = await serve(server, origin, { cwd: folder, env });
  await (await connect(origin))("", REALM);
  return {
    url: `${origin}/admin/office/console/`,
    user: CLERK.login,
    password: PASSWORD,
    seeded: [CLERK.name, CLERK.email, ...GROUPS, ...PEOPLE.flatMap(Object.values)],
    state: () => state(origin),
    stop,
  };
}

const TO_USERS = [
  ["type", "#username", CLERK.login],
  ["type", "#password", "{{password}}"],
  ["click", "#kc-login"],
  ["click", "#nav-item-users"],
];
const SEARCH = "input[placeholder='Search user']";
const search = (login) => [...TO_USERS, ["type", SEARCH, login], ["press", SEARCH, "Enter"]];
const link = (login) => `a[normalize-space()='${login}']`;
const openUser = (login) => [...search(login), ["click", `xpath///td//${link(login)}`]];
const SAVE = ["click", "[data-testid=user-creation-save]"];

/** @type {import("../lib/types.mjs").Task[]} */
const TASKS = [
  {
    name: "read_user",
    sentence: (v) => `What are the email address and last name of the user ${v.login}?`,
    steps: (v) => [...openUser(v.login), ["extract", "#email", "email"], ["extract", "#lastName", "last_name"]],
    demo: { login: "abrook" },
    cases: ["bfield", "cmoor", "dnoël", "wmarsh", "kabsent"].map((login) => ({ login })),
    read: ({ users }, { login }) => users[login] && { email: users[login].email, last_name: users[login].lastName },
  },
  {
    name: "change_email",
    sentence: (v) => `Change the email address of ${v.login} to ${v.email}`,
    steps: (v) => [...openUser(v.login), ["type", "#email", v.email], SAVE],
    demo: { login: "abrook", email: "front.desk@example.test" },
    cases: [
      { login: "bfield", email: "orders@example.test" },
      { login: "cmoor", email: "yard@example.test" },
      { login: "dnoël", email: "o'noel@example.test" },
      { login: "wmarsh", email: "night.shift@example.test" },
      { login: "wmars", email: "stores@example.test" },
    ],
    change: (state, { login, email }) => update(state.users, login, { email }),
  },
  {
    name: "delete_user",
    sentence: (v) => `Delete the account ${v.login}`,
    steps: (v) => [
      ...search(v.login),
      ["click", `xpath///tr[.//${link(v.login)}]//button[@aria-label='Kebab toggle']`],
      ["click", "tbody [role=menuitem]"],
      ["click", "#modal-confirm"],
    ],
    demo: { login: "eglen" },
    cases: ["fdale", "ghill", "hmüller", "yvale", "abro"].map((login) => ({ login })),
    change: (state, v) => remove(state.users, v.login),
  },
  {
    name: "add_user",
    sentence: (v) => `Create the account ${v.login} for ${v.first} ${v.last} in the group ${v.group}`,
    steps: (v) => [
      ...TO_USERS,
      ["click", "[data-testid=add-user]"],
      ["type", "#username", v.login],
      ["type", "#firstName", v.first],
      ["type", "#lastName", v.last],
      ["click", "[data-testid=join-groups-button]"],
      ["check", `[data-testid="${v.group}-check"]`],
      ["click", "[data-testid=join-button]"],
      SAVE,
    ],
    demo: { login: "jheath", first: "Jana", last: "Heath", group: "Dispatch" },
    cases: [
      { login: "kwood", first: "Kurt", last: "Wood", group: "Legal" },
      { login: "lford", first: "Lena", last: "Ford", group: "Accounts" },
      { login: "mdete", first: "Maëlle", last: "D'Été", group: "Gestion d'équipe" },
      { login: "nshaw", first: "Noor", last: "Shaw", group: "Warehouse" },
      { login: "opike", first: "Otto", last: "Pike", group: "Security" },
    ],
    change: ({ users, groups }, { login, first, last, group }) =>
      group in groups &&
      insert(users, login, { firstName: first, lastName: last, email: undefined, enabled: true, groups: [group] }),
  },
];

/** @type {import("../lib/types.mjs").Application} */
export default {
  about: "Keycloak 26: a React single-page app, PatternFly",
  isSinglePage: true,
  language: "en",
  install,
  start,
  tasks: () => TASKS,
};
