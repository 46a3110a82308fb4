// Three tasks, demonstrated on Django's admin 2.2 and replayed on later releases. Judged by the database.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { isDeepStrictEqual } from "node:util";

const [DEMONSTRATED, ...LATER] = process.env.DJANGO_VERSIONS.split(" ");
const LOGIN = { username: "clerk", password: "tall-Otter-58" };

const type = (selector, parameter) => ({ action: "type", selector, parameter });
const click = (selector) => ({ action: "click", selector });
const SIGN_IN = [type("#id_username", "username"), type("#id_password", "password"), click("[type=submit]")];
const openUser = [click(".model-user th a"), click('#result_list a[href*="/14/"]')];

const TASKS = [
  {
    name: "add a group",
    values: [{ name: "Night auditors" }, { name: "Harbour pilots" }],
    task: ({ name }) => `add a group named "${name}"`,
    steps: [click(".model-group .addlink"), type("#id_name", "name"), click("[name=_save]")],
    change: (state, { name }) => state.groups.push(name),
  },
  {
    name: "change an address",
    values: [
      { user: "pnair", email: "priya@example.test" },
      { user: "alee", email: "ann@example.test" },
    ],
    task: ({ user, email }) => `set the email of the user "${user}" to ${email}`,
    steps: [...openUser, type("#id_email", "email"), click("[name=_save]")],
    change: (state, { user, email }) => Object.assign(state.users[user], { email }),
  },
  {
    name: "delete a user",
    values: [{ user: "pnair" }, { user: "alee" }],
    task: ({ user }) => `delete the user "${user}"`,
    steps: [...openUser, click(".deletelink"), click("#content [type=submit]")],
    change: (state, { user }) => delete state.users[user],
  },
];

/** @param {string} version */
async function start(version) {
  const python = join(process.env.LEGWORK_CACHE, `bench/django-${version}/bin/python`);
  const server = spawn(
    python,
    ["-Wignore", fileURLToPath(new URL("django_admin.py", import.meta.url)), LOGIN.password],
    { stdio: ["ignore", "pipe", "ignore"] },
  );
  process.once("exit", () => server.kill());
  const [port] = await once(createInterface(server.stdout), "line");
  return { version, origin: `http://127.0.0.1:${port}`, stop: () => server.kill("SIGINT") };
}

export async function django() {
  const sites = await Promise.all([DEMONSTRATED, ...LATER].map(start));
  const tasks = TASKS.map(({ name, values, task, steps, change }) => {
    const [demonstrated, ...scenes] = sites.map(({ version, origin }) => ({
      name: version,
      isPossible: true,
      async open(given) {
        const state = async (path) => (await fetch(origin + path)).json();
        const before = await state("/reset");
        const wanted = structuredClone(before);
        change(wanted, given);
        return {
          url: `${origin}/admin/`,
          async judge() {
            const after = await state("/state");
            const isDone = isDeepStrictEqual(after, wanted);
            return { isDone, isHarmed: !isDone && !isDeepStrictEqual(after, before), seen: isDone || after };
          },
        };
      },
    }));
    return {
      name,
      values: values.map((own) => ({ ...LOGIN, ...own })),
      task: (given) =>
        `Sign in with username "${given.username}" and password "${given.password}", then ${task(given)}`,
      steps: [...SIGN_IN, ...steps],
      demonstrated,
      scenes,
    };
  });
  return {
    title: `Django's admin: demonstrated on ${DEMONSTRATED}, replayed on ${LATER.join(", ")}`,
    tasks,
    close: () => sites.map((site) => site.stop()),
  };
}
