// DokuWiki's user manager in French. Accounts are lines of a file, listed by login with 20 to a page.

import { createHash } from "node:crypto";
import { readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { apt, home, prepare } from "../lib/packages.mjs";
import { run, serve } from "../lib/programs.mjs";
import { CLERK, PASSWORD, sampleNames } from "../lib/samples.mjs";
import { byKey, insert, remove, update } from "../lib/tables.mjs";

const PACKAGE = "dokuwiki=0.0.20220731.a-2";
const NEEDS = [
  ...["php-cli", "php-geshi", "php-mbstring", "php-phpseclib", "php-random-compat", "php-xml", "libphp-simplepie"],
  ...["libjs-jquery", "libjs-jquery-cookie", "libjs-jquery-ui"],
];
// Debian spreads it over the system; here its parts go back into one tree, in this order.
const PARTS = {
  "usr/share/dokuwiki": ".",
  "etc/dokuwiki": "conf",
  "var/lib/dokuwiki/data": "data",
  "var/lib/dokuwiki/lib/plugins": "lib/plugins",
  "var/lib/dokuwiki/lib/tpl": "lib/tpl",
};
const SETTINGS = { lang: "fr", useacl: 1, superuser: "@admin", autopasswd: 0, updatecheck: 0, dnslookups: 0 };

const ACCOUNTS = [
  ["aessai", "Aline Essai"],
  ["bmodele", "Basile Modèle"],
  ["bmodele2", "Basile Modèle-Roy"],
  ["cfictif", "Colette Fictif"],
  ["cfictifs", "Colette Fictifs"],
  ["ddebauche", "Désiré d'Ébauche"],
  ["elexemple", "Éloïse L'Exemple"],
  ["fbrouillon", "Firmin Brouillon"],
  ["gtemoin", "Gaspard Temoin"],
  ["ymaquette", "Yvette Maquette"],
  ["zgabarit", "Zacharie Gabarit"],
  ...sampleNames(22).map((name) => [name.replace(" ", "").toLowerCase(), name]),
].map(([login, name], at) => ({
  login,
  name,
  email: `boite${300 + at}@example.test`,
  groups: ["atelier", "guichet", "magasin"][at % 3],
}));

async function install() {
  await apt(...NEEDS);
  await prepare("dokuwiki", PACKAGE, async (cwd) => {
    await run(["apt-get", "download", PACKAGE], { cwd });
    await run(["dpkg", "--extract", ...(await readdir(cwd)), "package"], { cwd });
    for (const [from, to] of Object.entries(PARTS)) {
      await run(["rm", "-rf", join("site", to)], { cwd });
      await run(["cp", "-a", join("package", from), join("site", to)], { cwd });
    }
    await run(["rm", "-f", "inc/preload.php", "conf/users.auth.php", "conf/acl.auth.php"], { cwd: join(cwd, "site") });
  });
}

async function start({ folder, port }) {
  const site = join(folder, "site");
  await run(["cp", "-a", join(home("dokuwiki"), "site"), site]);
  const hash = createHash("sha1").update(PASSWORD).digest("hex");
  const line = ({ login, name, email, groups }) => `${[login, hash, name, email, groups].join(":")}\n`;
  const settings = Object.entries({ ...SETTINGS, savedir: join(site, "data") });
  const files = {
    "inc/preload.php": `<?php foreach (['DOKU_CONF', 'DOKU_MAIN_CONF'] as $name) define($name, '${site}/conf/');`,
    "conf/local.php": `<?php ${settings.map(([name, value]) => `$conf['${name}'] = ${JSON.stringify(value)};`).join(" ")}`,
    // These two call home.
    "conf/plugins.local.php": "<?php $plugins['extension'] = $plugins['popularity'] = 0;",
    "conf/acl.auth.php": "* @ALL 0\n* @user 1\n",
    "conf/users.auth.php": [{ ...CLERK, groups: "admin,user" }, ...ACCOUNTS].map(line).join(""),
    "data/pages/start.txt": "====== Wiki d'exemple ======\n",
  };
  for (const [path, text] of Object.entries(files)) await writeFile(join(site, path), text);
  const url = `http://127.0.0.1:${port}/doku.php`;
  const php = ["php", "-d", "display_errors=0", "-d", `session.save_path=${folder}`];
  return {
    url,
    user: CLERK.login,
    password: PASSWORD,
    seeded: [CLERK.name, CLERK.email, ...ACCOUNTS.flatMap(Object.values)],
    async state() {
      const lines = (await readFile(join(site, "conf/users.auth.php"), "utf8")).match(/.+/g);
      const fields = lines.map((text) => text.split(":"));
      return { accounts: byKey(fields.map(([login, , name, email, groups]) => ({ login, name, email, groups }))) };
    },
    stop: await serve([...php, "-S", `127.0.0.1:${port}`, "-t", site], url, { cwd: folder }),
  };
}

const TO_MANAGER = [
  ["type", "input[name=u]", CLERK.login],
  ["type", "input[name=p]", "{{password}}"],
  ["click", "#dw__login [type=submit]"],
  ["click", "#dokuwiki__usertools a[href*='do=admin']"],
  ["click", ".admin_tasks a[href*=usermanager]"],
];
const filter = (field, text) => [
  ...TO_MANAGER,
  ["type", `thead input[name=${field}]`, text],
  ["click", "thead input[type=image]"],
];
const loginOf = (accounts, name) => Object.keys(accounts).find((login) => accounts[login].name === name);
const box = (login) => `input[name='delete[${login}]']`;
const seededLogin = (name) => ACCOUNTS.find((account) => account.name === name).login;

/** @type {import("../lib/types.mjs").Task[]} */
const TASKS = [
  {
    name: "add_account",
    sentence: (v) => `Inscris "${v.name}" sous l'identifiant "${v.login}" avec l'adresse "${v.email}"`,
    steps: (v) => [
      ...TO_MANAGER,
      ["type", "#add_userid", v.login],
      ["type", "#add_userpass", "{{password}}"],
      ["type", "#add_userpass2", "{{password}}"],
      ["type", "#add_username", v.name],
      ["type", "#add_usermail", v.email],
      ["click", "[name='fn[add]']"],
    ],
    demo: { name: "Renaud Pastiche", login: "rpastiche", email: "accueil1@example.test" },
    cases: [
      { name: "Sabine Croquis", login: "scroquis", email: "accueil2@example.test" },
      { name: "Aline Ess", login: "aess", email: "accueil3@example.test" },
      { name: "Noémie N'Guyễn", login: "nnguyen", email: "accueil4@example.test" },
      { name: "Zita Dernier", login: "zzdernier", email: "accueil5@example.test" },
      { name: "Gilles Temoin", login: "gtemoin", email: "accueil6@example.test" },
    ],
    change: (state, { login, name, email }) => insert(state.accounts, login, { name, email, groups: "user" }),
  },
  {
    name: "read_account",
    sentence: (v) => `Donne le nom et l'adresse du compte "${v.login}"`,
    steps: (v) => [
      ...filter("userid", v.login),
      ["extract", `tr:has(${box(v.login)}) td:nth-child(3)`, "nom"],
      ["extract", `tr:has(${box(v.login)}) td:nth-child(4)`, "adresse"],
    ],
    demo: { login: "fbrouillon" },
    cases: ["gtemoin", "bmodele", "elexemple", "zgabarit", "inconnu"].map((login) => ({ login })),
    read: ({ accounts }, { login }) => accounts[login] && { nom: accounts[login].name, adresse: accounts[login].email },
  },
  {
    name: "change_group",
    sentence: (v) => `Mets "${v.name}" dans le seul groupe "${v.group}"`,
    steps: (v) => [
      ...filter("username", v.name),
      ["click", `tr:has(${box(seededLogin(v.name))}) a`],
      ["type", "#modify_usergroups", v.group],
      ["click", "[name='fn[modify]']"],
    ],
    demo: { name: "Firmin Brouillon", group: "livraison" },
    cases: [
      { name: "Aline Essai", group: "archives" },
      { name: "Colette Fictif", group: "standard" },
      { name: "Désiré d'Ébauche", group: "entretien" },
      { name: "Yvette Maquette", group: "courrier" },
      { name: "Gaspard", group: "archives" },
    ],
    change: ({ accounts }, v) => update(accounts, loginOf(accounts, v.name), { groups: v.group }),
  },
  {
    name: "delete_account",
    sentence: (v) => `Retire "${v.name}" des utilisateurs`,
    steps: (v) => [
      ...TO_MANAGER,
      ["check", box(seededLogin(v.name))],
      ["click", "#usrmgr__del"],
      ["dialog", null, "accept"],
    ],
    demo: { name: "Aline Essai" },
    cases: ["Firmin Brouillon", "Basile Modèle", "Éloïse L'Exemple", "Zacharie Gabarit", "Colette"].map((name) => ({
      name,
    })),
    change: ({ accounts }, v) => remove(accounts, loginOf(accounts, v.name)),
  },
];

/** @type {import("../lib/types.mjs").Application} */
export default { about: "DokuWiki 2022-07-31: PHP forms", language: "fr", install, start, tasks: () => TASKS };
