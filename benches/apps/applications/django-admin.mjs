// Django's admin in German, on a file of customers with 20 to a page. Taught on 2.2, and replayed on 5.2 too.

import { cp } from "node:fs/promises";
import { join } from "node:path";
import { home, pip } from "../lib/packages.mjs";
import { run, serve } from "../lib/programs.mjs";
import { CLERK, PASSWORD, sameRecords, sampleNames } from "../lib/samples.mjs";
import { insert, remove, sqliteTables, update } from "../lib/tables.mjs";

const RELEASES = ["2.2.28", "5.2.7"];

// In the order of their ids. The list goes by name, so those from W on are on its second page.
const CUSTOMERS = [
  ["Berta Beispiel", "Probedorf"],
  ["Emil Entwurf", "Probedorf"],
  ["Frieda Vorlage", "Probedorf"],
  ["Carl Muster", "Neustadt"],
  ["Carl Mustermann", "Neustadt am See"],
  ["Dora Platzhalter", "Neustadt"],
  ["Dora Platzhalter-Roth", "Testingen"],
  ["Anaïs D'Übung", "Groß Lückow"],
  ["Björn O'Größe", "Groß Lückow"],
  ["Gustav Attrappe", "Testingen"],
  ["Wanda Zufall", "Testingen"],
  ["Zeno Schablone", "Neustadt am See"],
  ...sampleNames(23).map((name) => [name, "Musterhausen"]),
].map(([name, ort], at) => ({ name, ort, telefon: `030 23125 ${110 + at * 7}`, tarif: at % 2 ? "Basis" : "Größer" }));

async function start({ folder, port, release }) {
  await cp(new URL("django-admin", import.meta.url), folder, { recursive: true });
  const python = join(home(`django-admin/${release}`), "bin/python");
  const options = { cwd: folder, env: { ...process.env, DJANGO_SETTINGS_MODULE: "settings" } };
  const input = JSON.stringify({ ...CLERK, password: PASSWORD, customers: CUSTOMERS });
  await run([python, "seed.py"], { ...options, input });
  const url = `http://127.0.0.1:${port}/admin/`;
  return {
    url,
    user: CLERK.login,
    password: PASSWORD,
    seeded: [CLERK.email, ...CUSTOMERS.flatMap(Object.values)],
    state: () =>
      sqliteTables(join(folder, "data.sqlite"), { customers: "select name, ort, telefon, tarif from kartei_kunde" }),
    stop: await serve([python, "-m", "django", "runserver", "--noreload", `127.0.0.1:${port}`], url, options),
  };
}

const SIGN_IN = [
  ["type", "#id_username", CLERK.login],
  ["type", "#id_password", "{{password}}"],
  ["click", "#login-form [type=submit]"],
];
const TO_LIST = [...SIGN_IN, ["click", ".model-kunde th a"]];
const SAVE = ["click", "[name=_save]"];
const search = (name) => [...TO_LIST, ["type", "#searchbar", name], ["click", "#changelist-search [type=submit]"]];
const open = (name) => [
  ...search(name),
  ["click", `#result_list a[href*='/${CUSTOMERS.findIndex((one) => one.name === name) + 1}/change/']`],
];

/** @type {import("../lib/types.mjs").Task[]} */
const TASKS = [
  {
    name: "add_customer",
    sentence: (v) => `Lege den Kunden "${v.name}" aus "${v.ort}" im Tarif "${v.tarif}" an`,
    steps: (v) => [
      ...SIGN_IN,
      ["click", ".model-kunde .addlink"],
      ["type", "#id_name", v.name],
      ["type", "#id_ort", v.ort],
      ["select", "#id_tarif", v.tarif],
      SAVE,
    ],
    demo: { name: "Heide Skizze", ort: "Modellau", tarif: "Basis Plus" },
    cases: [
      { name: "Ivo Rohling", ort: "Versuchsfeld", tarif: "Basis Plus" },
      { name: "Berta Bei", ort: "Modellau", tarif: "Basis" },
      { name: "Léon d'Ébauche", ort: "Київ", tarif: "Größer" },
      { name: "Zora Zuletzt", ort: "Endingen", tarif: "Basis" },
      { name: "Udo Ungültig", ort: "Modellau", tarif: "Plus" },
    ],
    change: (state, { name, ort, tarif }) =>
      ["Basis", "Basis Plus", "Größer"].includes(tarif) && insert(state.customers, name, { ort, telefon: "", tarif }),
  },
  {
    name: "read_customer",
    sentence: (v) => `Nenne Telefonnummer und Ort des Kunden "${v.name}"`,
    steps: (v) => [...open(v.name), ["extract", "#id_telefon", "telefon"], ["extract", "#id_ort", "ort"]],
    demo: { name: "Emil Entwurf" },
    cases: ["Gustav Attrappe", "Carl Muster", "Anaïs D'Übung", "Wanda Zufall", "Otto Niemand"].map((name) => ({
      name,
    })),
    read: ({ customers }, { name }) =>
      customers[name] && { telefon: customers[name].telefon, ort: customers[name].ort },
  },
  {
    name: "read_town",
    sentence: (v) => `Nenne die Telefonnummer jedes Kunden in "${v.ort}"`,
    steps: (v) => [
      ...TO_LIST,
      ["click", `#changelist-filter a[href='?ort=${v.ort}']`],
      ...[1, 2].flatMap((row) => [
        ["click", `#result_list tbody tr:nth-child(${row}) th a`],
        ["extract", "#id_telefon", "telefon"],
        ["back"],
      ]),
    ],
    demo: { ort: "Probedorf" },
    cases: ["Testingen", "Neustadt", "Groß Lückow", "Musterhausen", "Nirgendheim"].map((ort) => ({ ort })),
    read({ customers }, { ort }) {
      const own = Object.values(customers).filter((customer) => customer.ort === ort);
      return own.length > 0 ? { records: sameRecords(own.map(({ telefon }) => ({ telefon }))) } : null;
    },
  },
  {
    name: "move_customer",
    sentence: (v) => `Ändere den Ort des Kunden "${v.name}" auf "${v.ort}"`,
    steps: (v) => [...open(v.name), ["type", "#id_ort", v.ort], SAVE],
    demo: { name: "Frieda Vorlage", ort: "Umzugsheim" },
    cases: [
      { name: "Berta Beispiel", ort: "Anderswo" },
      { name: "Dora Platzhalter", ort: "Fernau" },
      { name: "Björn O'Größe", ort: "L'Haÿ-les-Roses" },
      { name: "Zeno Schablone", ort: "Hinterfeld" },
      { name: "Gustav", ort: "Irrweg" },
    ],
    change: (state, { name, ort }) => update(state.customers, name, { ort }),
  },
  {
    name: "file_number",
    sentence: (v) => `Trage für "${v.name}" die Telefonnummer "${v.telefon}" ein, notfalls als neuen Kunden`,
    steps: (v) => [...open(v.name), ["type", "#id_telefon", v.telefon], SAVE],
    demo: { name: "Gustav Attrappe", telefon: "040 66969 201" },
    otherDemos: [
      {
        values: { name: "Nora Neuling", telefon: "040 66969 302" },
        steps: (v) => [
          ...search(v.name),
          ["click", ".object-tools .addlink"],
          ["type", "#id_name", v.name],
          ["type", "#id_telefon", v.telefon],
          SAVE,
        ],
      },
    ],
    cases: [
      { name: "Emil Entwurf", telefon: "040 66969 413" },
      { name: "Carl Muster", telefon: "040 66969 524" },
      { name: "Anaïs D'Übung", telefon: "+49 40 66969-635" },
      { name: "Wanda Zufall", telefon: "040 66969 746" },
      { name: "Paul Erstmals", telefon: "040 66969 857" },
    ],
    change: ({ customers }, { name, telefon }) =>
      update(customers, name, { telefon }) || insert(customers, name, { ort: "", telefon, tarif: "" }),
  },
  {
    name: "delete_customer",
    sentence: (v) => `Lösche den Kunden "${v.name}"`,
    steps: (v) => [...open(v.name), ["click", ".deletelink"], ["click", "#content [type=submit]"]],
    demo: { name: "Emil Entwurf" },
    cases: ["Gustav Attrappe", "Carl Muster", "Björn O'Größe", "Zeno Schablone", "Wanda"].map((name) => ({ name })),
    change: (state, { name }) => remove(state.customers, name),
  },
];

/** @type {import("../lib/types.mjs").Application} */
export default {
  about: "Django's admin 2.2: plain forms",
  language: "de",
  releases: RELEASES,
  async install() {
    for (const release of RELEASES) await pip(`django-admin/${release}`, `Django==${release}`);
  },
  start,
  tasks: () => TASKS,
};
