// Wagtail's admin, across the redesign of its lists and editor. It shows 50 pages or redirects, or 20 users, to a page.

import { cp, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { home, pip, prepare } from "../lib/packages.mjs";
import { run, serve } from "../lib/programs.mjs";
import { CLERK, PASSWORD, sampleNames } from "../lib/samples.mjs";
import { insert, remove, sqliteTables } from "../lib/tables.mjs";

const SEED = fileURLToPath(new URL("wagtail/seed.py", import.meta.url));
const RELEASES = {
  "4.0": ["wagtail==4.0.4", "django==4.1.13"],
  "7.0": ["wagtail==7.0.10", "django==5.2.20"],
};

// The list goes by last name, so the last is on its second page.
const PEOPLE = [
  ["obrandt", "Olga", "Brandt"],
  ["ncarver", "Nils", "Carver"],
  ["mdale", "Mona", "Dale"],
  ["mdaley", "Mick", "Daley"],
  ["zdarcy", "Zoë", "D'Arcy"],
  ...sampleNames(22).map((name, at) => [`editor${at + 10}`, ...name.split(" ")]),
  ["wyoung", "Wim", "Young"],
].map((person, at) => [...person, `desk${at + 200}@example.test`]);

// Oldest first, so the first is on the second page.
const PAGES = [
  "Founding story",
  ...sampleNames(50).map((name) => `Meet ${name}`),
  ...["Parking", "Parking permits", "Visitor rules", "Café de l'été 喫茶", "Opening hours", "Lost property"],
  ...["Ticket prices", "Room hire", "Room hire terms", "Noël à l'atelier"],
];

// The list goes by path, so the last is on its second page.
const REDIRECTS = [
  ...["/apply", "/brochure", "/careers", "/careers-fair", "/crème-d'été"],
  ...Array.from({ length: 50 }, (_, at) => `/newsletter-${at + 101}`),
  "/winter-sale",
].map((path, at) => [path, `https://archive.example.test/item${at + 500}`]);

const program = (release, name) => join(home(`wagtail/${release}`), "bin", name);
const options = (site) => ({
  cwd: site,
  env: { ...process.env, DJANGO_SETTINGS_MODULE: "office.settings.dev", PYTHONPATH: site },
});

async function install() {
  for (const [release, packages] of Object.entries(RELEASES)) {
    await pip(`wagtail/${release}`, ...packages);
    await prepare(`wagtail/${release}-site`, packages.join(), async (site) => {
      await run([program(release, "wagtail"), "start", "office", site]);
      await run([program(release, "python"), "manage.py", "migrate"], options(site));
    });
  }
}

async function start({ folder, port, release }) {
  const url = `http://127.0.0.1:${port}/admin/`;
  await cp(home(`wagtail/${release}-site`), folder, { recursive: true });
  await writeFile(
    join(folder, "office/settings/local.py"),
    "WAGTAIL_ENABLE_UPDATE_CHECK = False\nWAGTAIL_GRAVATAR_PROVIDER_URL = None\n",
  );
  const python = program(release, "python");
  const sample = { user: CLERK.login, password: PASSWORD, people: PEOPLE, pages: PAGES, redirects: REDIRECTS };
  await run([python, SEED, JSON.stringify(sample)], options(folder));
  return {
    url,
    user: CLERK.login,
    password: PASSWORD,
    seeded: [...PEOPLE.flat(), ...PAGES, ...REDIRECTS.flat()],
    state: () =>
      sqliteTables(join(folder, "db.sqlite3"), {
        users: "select username, email, last_name from auth_user",
        pages: "select title, live, has_unpublished_changes draft from wagtailcore_page",
        redirects: `select old_path, redirect_link link, p.title page
          from wagtailredirects_redirect left join wagtailcore_page p on p.id = redirect_page_id`,
      }),
    stop: await serve([python, "manage.py", "runserver", "--noreload", `127.0.0.1:${port}`], url, options(folder)),
  };
}

const SIGN_IN = [
  ["type", "#id_username", CLERK.login],
  ["type", "#id_password", "{{password}}"],
  ["click", "button[type=submit]"],
];
const toSetting = (name) => [
  ...SIGN_IN,
  ["click", "xpath///button[contains(@class, 'sidebar-menu-item__link')][contains(., 'Settings')]"],
  ["click", `#wagtail-sidebar a[href='/admin/${name}/']`],
];
const listed = (text) => `xpath///td[contains(@class, 'title')]//a[normalize-space()="${text}"]`;

/** @type {import("../lib/types.mjs").Task[]} */
const TASKS = [
  {
    name: "read_user",
    sentence: (v) => `Find the email address and last name of the user ${v.login}`,
    steps: (v) => [
      ...toSetting("users"),
      ["type", "main #id_q", v.login],
      ["click", `xpath///tr[td[normalize-space()='${v.login}']]//div[@class='title-wrapper']/a`],
      ["extract", "#id_email", "email"],
      ["extract", "#id_last_name", "last_name"],
    ],
    demo: { login: "ncarver" },
    cases: ["obrandt", "mdale", "zdarcy", "wyoung", "pquill"].map((login) => ({ login })),
    read: ({ users }, { login }) => users[login],
  },
  {
    name: "retitle_page",
    sentence: (v) => `Change the title of the page "${v.title}" to "${v.renamed}" and publish it`,
    steps: (v) => [
      ...SIGN_IN,
      ["click", "main a[href='/admin/pages/3/']"],
      ["click", listed(v.title)],
      ["type", "#id_title", v.renamed],
      ["click", "footer .dropdown-toggle"],
      ["click", "button[name=action-publish]"],
    ],
    demo: { title: "Lost property", renamed: "Things handed in" },
    cases: [
      { title: "Visitor rules", renamed: "Guide for guests" },
      { title: "Parking", renamed: "Where to leave a car" },
      { title: "Café de l'été 喫茶", renamed: "Salon d'hiver 茶室" },
      { title: "Founding story", renamed: "How we began" },
      { title: "Opening", renamed: "Launch day" },
    ],
    change({ pages }, v) {
      return v.title in pages && insert(pages, v.renamed, pages[v.title]) && remove(pages, v.title);
    },
  },
  {
    name: "delete_redirect",
    sentence: (v) => `Delete the redirect from /${v.path}`,
    steps: (v) => [
      ...toSetting("redirects"),
      ["click", listed(`/${v.path}`)],
      ["click", "main a[href$='/delete/']"],
      ["click", "main input.serious"],
    ],
    demo: { path: "brochure" },
    cases: ["apply", "careers", "crème-d'été", "winter-sale", "newsletter"].map((path) => ({ path })),
    change: (state, v) => remove(state.redirects, `/${v.path}`),
  },
  {
    name: "add_redirect",
    sentence: (v) => `Add a redirect from ${v.path} to the page "${v.page}"`,
    steps: (v) => [
      ...toSetting("redirects"),
      ["click", "header a[href='/admin/redirects/add/']"],
      ["type", "#id_old_path", v.path],
      ["click", ".unchosen button.action-choose"],
      ["type", ".modal #id_q", v.page],
      ["click", `.modal a.choose-page[data-title="${v.page}"]`],
      ["click", "main form input[type=submit]"],
    ],
    demo: { path: "/times", page: "Opening hours" },
    cases: [
      { path: "/tickets", page: "Ticket prices" },
      { path: "/hire", page: "Room hire" },
      { path: "/fête", page: "Noël à l'atelier" },
      { path: "/alma", page: "Meet Alma Dummett" },
      { path: "/shop", page: "Gift shop" },
    ],
    change: ({ pages, redirects }, { path, page }) => page in pages && insert(redirects, path, { link: "", page }),
  },
];

/** @type {import("../lib/types.mjs").Application} */
export default {
  about: "Wagtail 4.0: Django templates, a React sidebar",
  language: "en",
  releases: Object.keys(RELEASES),
  install,
  start,
  tasks: () => TASKS,
};
