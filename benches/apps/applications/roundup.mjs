// Roundup as a Spanish help desk, with its classic templates. It shows 50 issues to a page.

import { cp } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { apt, home, prepare } from "../lib/packages.mjs";
import { run, serve } from "../lib/programs.mjs";
import { CLERK, PASSWORD, sampleNames } from "../lib/samples.mjs";
import { insert, remove, sqliteTables, update } from "../lib/tables.mjs";

const SEED = fileURLToPath(new URL("roundup/seed.py", import.meta.url));
const PACKAGE = "roundup==2.5.0";
const PYTHON = "/usr/bin/python3";
const NOBODY = 65534;
const PRIORITIES = ["crítica", "urgente", "normal", "baja", "mínima"];

const PEOPLE = [
  ["lmuestra", "Lucía Muestra", "Talleres Ejemplo"],
  ["pficticio", "Pablo Ficticio", "Aceites Modelo"],
  ["ana", "Ana Ensayo", "Gráficas Prueba"],
  ["anabel", "Anabel Supuesto", "Conservas Boceto"],
  ["i.d-ejemplo", "Iñaki D'Ejemplo", "L'Àncora Simulada"],
  ["rmaqueta", "Rosa Maqueta", "Viveros Borrador"],
  ["tpatron", "Tomás Patrón", "Mudanzas Esbozo"],
  ["luis", "Luis Simulacro", "Harinas Molde"],
  ["luisa", "Luisa Tanteo", "Quesos Plantilla"],
  ["b.ofulano", "Begoña O'Fulano", "Cerámicas Mengano"],
  ["zutano", "Zacarías Zutano", "Forjas Perengano"],
].map((person, at) => [...person, `555 01${20 + at}`, `buzon${at + 30}@example.test`]);

// Oldest first, so the first are on the second page.
const ISSUES = [
  "Gotera en el archivo",
  ...sampleNames(52).map((name) => `Alta de ${name}`),
  ...["Factura duplicada", "Factura duplicada en marzo", "Teclado sin respuesta", "Envío a L'Hospitalet dañado"],
  "Persiana atascada",
];

async function install() {
  await apt("python3");
  await prepare("roundup", PACKAGE, (folder) => run(["python3", "-m", "pip", "install", "--target", folder, PACKAGE]));
}

async function start({ folder, port }) {
  const url = `http://127.0.0.1:${port}/ayuda/`;
  const tracker = join(folder, "tracker");
  // Roundup refuses to run as root, and another user may not be able to read the cache or root's own Python.
  await cp(home("roundup"), folder, { recursive: true });
  const options = { cwd: folder, env: { PYTHONPATH: folder, LANG: "C.UTF-8" } };
  const admin = [PYTHON, "bin/roundup-admin", "-i", tracker];
  const settings = [
    `tracker_web=${url}`,
    "tracker_language=es",
    "web_use_browser_language=no",
    // Its default of three logins a minute is fewer than the benchmark makes.
    "web_login_attempts_min=0",
    "mail_domain=example.test",
    "mail_host=localhost",
    `mail_debug=${join(folder, "mail.log")}`,
  ];
  await run([...admin, "install", "classic", "sqlite", settings.join()], options);
  // Installed into a folder, it does not find its own translations.
  await cp(join(folder, "share/locale/es/LC_MESSAGES/roundup.mo"), join(tracker, "locale/es.mo"));
  await run([...admin, "initialise", PASSWORD], options);
  const sample = { user: CLERK.login, password: PASSWORD, priorities: PRIORITIES, people: PEOPLE, issues: ISSUES };
  await run([PYTHON, SEED, JSON.stringify(sample)], { ...options, cwd: tracker });
  const isRoot = process.getuid() === 0;
  if (isRoot) await run(["chown", "-R", `${NOBODY}`, folder]);
  const server = [PYTHON, "bin/roundup-server", "-n", "127.0.0.1", "-p", `${port}`, `ayuda=${tracker}`];
  return {
    url,
    user: CLERK.login,
    password: PASSWORD,
    seeded: [...PEOPLE.flat(), ...ISSUES],
    state: () =>
      sqliteTables(join(tracker, "db/db"), {
        users: "select _username, _phone phone, _organisation organisation from _user where __retired__ = 0",
        issues: `select _title, s._name status, p._name priority, u._username assignee,
          (select group_concat(_summary) from issue_messages join _msg m on m.id = linkid where nodeid = i.id) notes
          from _issue i left join _status s on s.id = _status left join _priority p on p.id = _priority
          left join _user u on u.id = _assignedto`,
      }),
    stop: await serve(server, url, { ...options, ...(isRoot && { uid: NOBODY, gid: NOBODY }) }),
  };
}

const SIGN_IN = [
  ["type", "[name=__login_name]", CLERK.login],
  ["type", "[name=__login_password]", "{{password}}"],
  ["click", ".userblock input[type=submit]"],
];
const TO_USERS = [...SIGN_IN, ["click", "a[href=user]"]];
const SUBMIT = ["click", "form[name=itemSynopsis] [name=submit_button]"];
const userRow = (login) => `xpath///table[@class='list']//tr[td[1]/a[.='${login}']]`;

/** @type {import("../lib/types.mjs").Task[]} */
const TASKS = [
  {
    name: "resolve_issue",
    sentence: (v) => `Marca como resuelta la incidencia «${v.title}» con la nota «${v.note}»`,
    steps: (v) => [
      ...SIGN_IN,
      ["click", `table.list a[href=issue${ISSUES.indexOf(v.title) + 1}]`],
      ["select", "select[name=status]", "resuelto"],
      ["type", "textarea[name='@note']", v.note],
      SUBMIT,
    ],
    demo: { title: "Persiana atascada", note: "Cinta sustituida" },
    cases: [
      { title: "Teclado sin respuesta", note: "Pilas nuevas" },
      { title: "Factura duplicada", note: "Abono emitido" },
      { title: "Envío a L'Hospitalet dañado", note: "¡Reenviado! Llegará mañana" },
      { title: "Gotera en el archivo", note: "Tejado reparado" },
      { title: "Ascensor parado", note: "Revisado por el técnico" },
    ],
    change: (state, v) => update(state.issues, v.title, { status: "resolved", notes: v.note }),
  },
  {
    name: "add_issue",
    sentence: (v) => `Crea la incidencia «${v.title}» con prioridad ${v.priority} y asígnasela a ${v.assignee}`,
    steps: (v) => [
      ...SIGN_IN,
      ["click", "a[href='issue?@template=item']"],
      ["type", "input[name=title]", v.title],
      ["select", "select[name=priority]", v.priority],
      ["select", "select[name=assignedto]", v.assignee],
      SUBMIT,
    ],
    demo: { title: "Falta papel timbrado", priority: "urgente", assignee: "lmuestra" },
    cases: [
      { title: "Silla coja", priority: "baja", assignee: "pficticio" },
      { title: "Caja descuadrada", priority: "urgente", assignee: "ana" },
      { title: "¿Quién pidió l'orxata?", priority: "crítica", assignee: "i.d-ejemplo" },
      { title: "Nómina sin firmar", priority: "normal", assignee: "anabel" },
      { title: "Timbre mudo", priority: "urgente", assignee: "nadie" },
    ],
    change: ({ issues, users }, { title, priority, assignee }) =>
      assignee in users && insert(issues, title, { status: "unread", priority, assignee, notes: null }),
  },
  {
    name: "read_user",
    sentence: (v) => `Consulta el teléfono y la organización del usuario ${v.login}`,
    steps: (v) => [
      ...TO_USERS,
      ["click", `${userRow(v.login)}/td[1]/a`],
      ["extract", "input[name=phone]", "phone"],
      ["extract", "input[name=organisation]", "organisation"],
    ],
    demo: { login: "pficticio" },
    cases: ["lmuestra", "ana", "i.d-ejemplo", "zutano", "marcos"].map((login) => ({ login })),
    read: ({ users }, { login }) => users[login],
  },
  {
    name: "retire_user",
    sentence: (v) => `Da de baja al usuario ${v.login}`,
    steps: (v) => [...TO_USERS, ["click", `${userRow(v.login)}//input[@type='submit']`]],
    demo: { login: "rmaqueta" },
    cases: ["tpatron", "luis", "b.ofulano", "zutano", "lui"].map((login) => ({ login })),
    change: (state, v) => remove(state.users, v.login),
  },
];

/** @type {import("../lib/types.mjs").Application} */
export default {
  about: "Roundup 2.5: Python, TAL templates, layout tables",
  language: "es",
  install,
  start,
  tasks: () => TASKS,
};
