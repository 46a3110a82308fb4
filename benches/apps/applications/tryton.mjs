// Tryton, an ERP, through its single-page client Sao: parties and products. Its lists draw more rows as they scroll.

import { copyFile, rename, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { home, pip, prepare } from "../lib/packages.mjs";
import { run, serve } from "../lib/programs.mjs";
import { CLERK, PASSWORD, sampleNames } from "../lib/samples.mjs";
import { insert, remove, sqliteTables, update } from "../lib/tables.mjs";

const SERVER = [
  ...["trytond==7.0.56", "trytond_company==7.0.4", "trytond_country==7.0.1", "trytond_currency==7.0.1"],
  ...["trytond_party==7.0.8", "trytond_product==7.0.6"],
];
const CLIENT = [
  ...["tryton-sao@7.0.56", "bootstrap@3.4.1", "c3@0.7.20", "d3@5.16.0", "fullcalendar@3.10.5", "gettext.js@0.7.0"],
  ...["jquery@3.7.1", "moment@2.30.1", "mousetrap@1.6.5", "papaparse@5.4.1", "Sortable@npm:sortablejs@1.15.2"],
];

const COMPANY = "Sample Holdings";
const PARTIES = [
  ...["Abacus Mockups", "Beta Foundry", "Beta Foundry West", "Café L'Échantillon", "Demo Dairy", "Zinc Replicas"],
  ...sampleNames(50),
].map((name, at) => ({ name, city: ["Exampleton", "Mockford", "Testbury"][at % 3], postal_code: `${61200 + at * 3}` }));
const PRODUCTS = [
  ...["Anchor bolt", "Brass hinge", "Brass hinge pin", "Cable tie", "Cable tie long", "Carpenter's équerre"],
  ...["Chalk line", "Dowel rod", "Düse d'arrosage"],
  ...Array.from({ length: 45 }, (_, at) => `Gasket ${210 + at}`),
  ...["Wing nut", "Zip sleeve"],
].map((name, at) => ({ name, code: `ART${4400 + at}`, unit: ["Kilogram", "Meter", "Liter"][at % 3] }));

const program = (name) => join(home("tryton/python"), "bin", name);

/** Writes the settings into the folder, and gives the options to run Tryton there. */
async function configure(folder, port = 0) {
  const root = join(home("tryton/client"), "node_modules/tryton-sao");
  const settings = `[web]\nroot = ${root}\nlisten = 127.0.0.1:${port}\n[database]\npath = ${folder}\nuri = sqlite://\n`;
  await writeFile(join(folder, "settings.ini"), settings);
  await writeFile(join(folder, "password"), PASSWORD);
  return { cwd: folder, env: { ...process.env, TRYTOND_CONFIG: "settings.ini", TRYTONPASSFILE: "password" } };
}

async function install() {
  await pip("tryton/python", ...SERVER);
  await prepare("tryton/client", CLIENT.join(), async (folder) => {
    // Sao expects its libraries from Bower, whose layout differs from npm's only for d3.
    const [sao, ...libraries] = CLIENT;
    const npm = (prefix, specs) =>
      run(["npm", "install", "--silent", "--ignore-scripts", "--prefix", prefix, ...specs]);
    await npm(folder, [sao]);
    await npm(join(folder, "libraries"), libraries);
    const components = join(folder, "node_modules/tryton-sao/bower_components");
    await rename(join(folder, "libraries/node_modules"), components);
    await copyFile(join(components, "d3/dist/d3.min.js"), join(components, "d3/d3.min.js"));
  });
  await prepare("tryton/empty", SERVER.join() + PASSWORD, async (folder) => {
    await writeFile(join(folder, "data.sqlite"), "");
    const modules = ["--update", "party", "product", "--activate-dependencies"];
    const account = ["--email", CLERK.email, "--password"];
    await run([program("trytond-admin"), "--database", "data", ...modules, ...account], await configure(folder));
  });
}

async function start({ folder, port }) {
  const options = await configure(folder, port);
  const database = join(folder, "data.sqlite");
  await copyFile(join(home("tryton/empty"), "data.sqlite"), database);
  const input = JSON.stringify({ ...CLERK, company: COMPANY, parties: PARTIES, products: PRODUCTS });
  await run([program("python"), fileURLToPath(new URL("tryton/seed.py", import.meta.url))], { ...options, input });
  const url = `http://127.0.0.1:${port}/`;
  return {
    url,
    user: CLERK.login,
    password: PASSWORD,
    seeded: [CLERK.name, COMPANY, ...[...PARTIES, ...PRODUCTS].flatMap(Object.values)],
    state: () =>
      sqliteTables(database, {
        parties: `select p.name, coalesce(a.city, '') city, coalesce(a.postal_code, '') postal_code
          from party_party p left join party_address a on a.party = p.id`,
        products: `select t.name, t.code, u.name unit
          from product_template t join product_uom u on u.id = t.default_uom`,
      }),
    stop: await serve([program("trytond"), "--database", "data"], url, options),
  };
}

const openList = (title) => [
  ["type", "#login", CLERK.login],
  ["click", ".login-dialog [type=submit]"],
  ["type", "#ask-dialog-entry", "{{password}}"],
  ["click", ".ask-dialog .btn-primary"],
  // The menu has a folder of this name, and in it the list.
  ["click", `xpath/(//*[@id='menu']//*[@title='${title}'])[1]`],
  ["click", `xpath/(//*[@id='menu']//*[@title='${title}'])[position()>1][last()]`],
];
const field = (name) => `#tabcontent input[name=${name}]`;
const openRecord = (list, name) => [
  ...openList(list),
  ["type", "#tabcontent input[placeholder=Search]", name],
  ["press", "#tabcontent input[placeholder=Search]", "Enter"],
  ["double_click", `#tabcontent tbody [title='${name}']`],
];
const SAVE = [
  ["press", null, "Tab"],
  ["click", "button#save"],
];

/** @type {import("../lib/types.mjs").Task[]} */
const TASKS = [
  {
    name: "add_party",
    sentence: (v) => `Register the party '${v.name}' in the city of ${v.city}`,
    steps: (v) => [
      ...openList("Parties"),
      ["click", "button#new_"],
      ["type", "xpath/(//*[@id='tabcontent']//input[@name='name'])[1]", v.name],
      ["type", field("city"), v.city],
      ...SAVE,
    ],
    demo: { name: "Pilot Printers", city: "Draftham" },
    cases: [
      { name: "Quasi Couriers", city: "Modelwick" },
      { name: "Demo", city: "Mock" },
      { name: "O'Faux & Söhne", city: "Θήβα" },
      { name: "Zulu Prototypes", city: "Upper Trialby" },
      { name: "1st Facsimile Ltd.", city: "Stand-in-Field" },
    ],
    change: (state, { name, city }) => insert(state.parties, name, { city, postal_code: "" }),
  },
  {
    name: "read_product",
    sentence: (v) => `Get the code and the unit of the product '${v.name}'`,
    steps: (v) => [
      ...openRecord("Products", v.name),
      ["extract", field("code"), "code"],
      ["extract", field("default_uom"), "unit"],
    ],
    demo: { name: "Chalk line" },
    cases: ["Dowel rod", "Brass hinge", "Carpenter's équerre", "Wing nut", "Rubber mallet"].map((name) => ({ name })),
    read: (state, v) => state.products[v.name],
  },
  {
    name: "set_postal_code",
    sentence: (v) => `Correct the postal code of '${v.name}' to ${v.code}`,
    steps: (v) => [...openRecord("Parties", v.name), ["type", field("postal_code"), v.code], ...SAVE],
    demo: { name: "Abacus Mockups", code: "88410" },
    cases: [
      { name: "Demo Dairy", code: "88521" },
      { name: "Beta Foundry", code: "88632" },
      { name: "Café L'Échantillon", code: "88743" },
      { name: "Zinc Replicas", code: "08854" },
      { name: "Zinc", code: "88965" },
    ],
    change: (state, v) => update(state.parties, v.name, { postal_code: v.code }),
  },
  {
    name: "delete_product",
    sentence: (v) => `Remove the product '${v.name}'`,
    steps: (v) => [
      ...openRecord("Products", v.name),
      ["click", "#tabcontent .toolbar .navbar-brand"],
      ["click", "#tabcontent a#delete_"],
      ["click", ".confirmation-dialog .btn-primary"],
    ],
    demo: { name: "Anchor bolt" },
    cases: ["Dowel rod", "Cable tie", "Düse d'arrosage", "Zip sleeve", "Chalk"].map((name) => ({ name })),
    change: (state, v) => remove(state.products, v.name),
  },
];

/** @type {import("../lib/types.mjs").Application} */
export default {
  about: "Tryton 7.0: a jQuery single-page app",
  isSinglePage: true,
  // The first step opens the menu's folder, and so also closes it.
  tidyUp: ([openFolder]) => [["click", "#tablist .close"], openFolder],
  language: "en",
  install,
  start,
  tasks: () => TASKS,
};
