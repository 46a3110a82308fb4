// The dashboard of an Oscar shop: orders, customers and products, 20 to a page.

import { copyFile, cp } from "node:fs/promises";
import { join } from "node:path";
import { home, pip, prepare } from "../lib/packages.mjs";
import { run, serve } from "../lib/programs.mjs";
import { CLERK, PASSWORD, sampleNames } from "../lib/samples.mjs";
import { remove, sqliteTables, update } from "../lib/tables.mjs";

const PACKAGES = ["django-oscar[sorl-thumbnail]==4.2.1", "Django==5.2.20", "django-treebeard==7.0.3"];

// Both lists show the newest first, so the first of each are on its second page.
const PRODUCTS = [
  ...["Bird feeder", "Compost sieve"],
  ...Array.from({ length: 20 }, (_, at) => `Seed mix ${401 + at}`),
  ...["Hose reel", "Hose reel cover", "Trowel", "Trowel holster", "Gardener's crème", "Rožni lonec d'or"],
  ...["Kneeling pad", "Leaf rake", "Twine ball", "Watering can"],
].map((title, at) => ({ title, upc: `55${8100 + at}`, partner_sku: `SKU${8100 + at}`, num_in_stock: 900 + at }));

const ORDERS = [
  ...["Wilma Placeholder", ...sampleNames(22)].map((buyer, at) => [`${730100 + at}`, buyer]),
  ["7302", "Remy Draft"],
  ["73025", "Remy Drafton"],
  ["730260", "Zoé O'Sample"],
  ["730271", "Otis Standin"],
  ["730282", "Petra Template"],
].map(([number, buyer], at) => ({ number, buyer, email: `shopper${500 + at}@example.test` }));

const python = () => join(home("oscar/python"), "bin/python");

/** Puts the project into the folder, and gives the options to run it there. */
async function project(folder) {
  await cp(new URL("oscar", import.meta.url), folder, { recursive: true });
  return { cwd: folder, env: { ...process.env, DJANGO_SETTINGS_MODULE: "settings" } };
}

async function install() {
  await pip("oscar/python", ...PACKAGES);
  await prepare("oscar/empty", PACKAGES.join(), async (folder) =>
    run([python(), "-m", "django", "migrate"], await project(folder)),
  );
}

async function start({ folder, port }) {
  const options = await project(folder);
  const database = join(folder, "data.sqlite");
  await copyFile(join(home("oscar/empty"), "data.sqlite"), database);
  const input = JSON.stringify({ ...CLERK, password: PASSWORD, products: PRODUCTS, orders: ORDERS });
  await run([python(), "seed.py"], { ...options, input });
  const url = `http://127.0.0.1:${port}/dashboard/`;
  return {
    url,
    user: CLERK.email,
    password: PASSWORD,
    seeded: [CLERK.login, ...[...PRODUCTS, ...ORDERS].flatMap(Object.values)],
    state: () =>
      sqliteTables(database, {
        products: `select title, num_in_stock stock
          from catalogue_product p left join partner_stockrecord s on s.product_id = p.id`,
        orders: `select number, (select group_concat(message, '|') from order_ordernote where order_id = o.id) notes
          from order_order o`,
        customers: "select first_name || ' ' || last_name, email from auth_user",
      }),
    stop: await serve([python(), "-m", "django", "runserver", "--noreload", `127.0.0.1:${port}`], url, options),
  };
}

const goTo = (page) => [
  ["type", "#id_username", CLERK.email],
  ["type", "#id_password", "{{password}}"],
  ["click", "form [type=submit]"],
  ["click", `.dropdown:has(a[href='/dashboard/${page}/']) > a`],
  ["click", `.dropdown-menu a[href='/dashboard/${page}/']`],
];
const search = (field, text) => [
  ["type", field, text],
  ["press", field, "Enter"],
];
const productPath = (title) => `/products/${PRODUCTS.findIndex((product) => product.title === title) + 1}/`;

/** @type {import("../lib/types.mjs").Task[]} */
const TASKS = [
  {
    name: "add_note",
    sentence: (v) => `Add the note '${v.note}' to order ${v.number}`,
    steps: (v) => [
      ...goTo("orders"),
      ["click", `table a.btn[href$='/orders/${v.number}/']`],
      ["click", "a[href='#notes']"],
      ["type", "#notes textarea", v.note],
      ["click", "#notes [type=submit]"],
    ],
    demo: { number: "730271", note: "Leave it with the porter" },
    cases: [
      { number: "730282", note: "Gift wrap wanted" },
      { number: "7302", note: "Ring twice" },
      { number: "730260", note: "Côté cour, s'il vous plaît" },
      { number: "730100", note: "Deliver after noon" },
      { number: "999111", note: "Nobody home" },
    ],
    change: (state, v) => update(state.orders, v.number, { notes: v.note }),
  },
  {
    name: "read_customer",
    sentence: (v) => `Find the email address of the customer ${v.name}`,
    steps: (v) => [
      ...goTo("users"),
      ...search("#id_name", v.name),
      ["extract", "table tbody td:nth-child(2) a", "email"],
    ],
    demo: { name: "Otis Standin" },
    cases: ["Petra Template", "Remy Draft", "Zoé O'Sample", "Wilma Placeholder", "Ulla Absent"].map((name) => ({
      name,
    })),
    read: (state, v) => state.customers[v.name],
  },
  {
    name: "set_stock",
    sentence: (v) => `Set the stock of '${v.title}' to ${v.stock}`,
    steps: (v) => [
      ...goTo("catalogue"),
      ...search("#id_title", v.title),
      ["click", `td > a[href*='${productPath(v.title)}']`],
      ["click", "a[href='#product_stock']"],
      ["type", "#id_stockrecords-0-num_in_stock", v.stock],
      ["click", "[name=action][value=save]"],
    ],
    demo: { title: "Leaf rake", stock: "64" },
    cases: [
      { title: "Twine ball", stock: "250" },
      { title: "Hose reel", stock: "7" },
      { title: "Gardener's crème", stock: "1200" },
      { title: "Bird feeder", stock: "0" },
      { title: "Watering", stock: "31" },
    ],
    change: (state, v) => update(state.products, v.title, { stock: Number(v.stock) }),
  },
  {
    name: "delete_product",
    sentence: (v) => `Take the product '${v.title}' out of the catalogue`,
    steps: (v) => [
      ...goTo("catalogue"),
      ["click", `tr:has(a[href*='${productPath(v.title)}']) .dropdown-toggle`],
      ["click", `a[href*='${productPath(v.title)}delete/']`],
      ["click", "form .btn-danger"],
    ],
    demo: { title: "Kneeling pad" },
    cases: ["Twine ball", "Trowel", "Rožni lonec d'or", "Compost sieve", "Leaf"].map((title) => ({ title })),
    change: (state, v) => remove(state.products, v.title),
  },
];

/** @type {import("../lib/types.mjs").Application} */
export default { about: "Oscar 4.2's dashboard: Bootstrap 4", language: "en", install, start, tasks: () => TASKS };
