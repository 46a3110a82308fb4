// Redmine as a Japanese office's list of requests. It shows 25 tickets or users to a page.

import { copyFile, cp, mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { apt, home, prepare } from "../lib/packages.mjs";
import { run, serve } from "../lib/programs.mjs";
import { CLERK, PASSWORD } from "../lib/samples.mjs";
import { insert, remove, sqliteTables, update } from "../lib/tables.mjs";

const SEED = fileURLToPath(new URL("redmine/seed.rb", import.meta.url));
const SYSTEM = "/usr/share/redmine";
const DATABASE_SETTINGS = `production:
  adapter: sqlite3
  timeout: 5000
  database: <%= ENV["REDMINE_DATABASE"] %>
`;

// The list goes by login, so the last is on its second page. Only the first five have tickets.
const PEOPLE = [
  ["hanako", "試験", "花子"],
  ["ichiro", "例題", "一郎"],
  ["makoto", "仮名", "真"],
  ["mayumi", "仮名", "真由美"],
  ["emily", "オ'ハラ", "エミリー"],
  ["daisuke", "架空", "大輔"],
  ["goro", "架空", "五郎"],
  ["ken", "模擬", "健"],
  ["kenji", "模擬", "健二"],
  ["misaki", "髙﨑", "美咲"],
  ...Array.from({ length: 22 }, (_, at) => [`rinji${at + 10}`, "臨時", `職員${at + 10}号`]),
  ["yuki", "雛形", "由紀"],
].map(([login, last, first], at) => [login, last, first, `m${400 + at}@example.test`]);

// Oldest first, so the first are on the second page.
const ISSUES = [
  ...["消火器の点検", "社用車の車検"],
  ...Array.from({ length: 24 }, (_, at) => `第${at + 1}倉庫の棚卸`),
  ...["名刺の発注", "名刺の発注先見直し", "蛍光灯の交換", "Ｗｉ－Ｆｉ（３階）の不調", "健康診断の案内", "複合機の修理"],
].map((subject, at) => [subject, PEOPLE[at % 5][0], `2031-05-${String((at % 28) + 1).padStart(2, "0")}`]);

const options = (database) => ({
  cwd: home("redmine"),
  env: {
    ...process.env,
    LANG: "C.UTF-8",
    RAILS_ENV: "production",
    REDMINE_DATABASE: database,
    REDMINE_LANG: "ja",
    SECRET_KEY_BASE: PASSWORD,
  },
});

async function install() {
  await apt("dbconfig-no-thanks", "redmine-sqlite", "redmine", "ruby-webrick");
  // A copy, since the package keeps its instances where only root can write.
  await prepare("redmine", "5.0.4", async (folder) => {
    const instances = [join(SYSTEM, "instances"), join(SYSTEM, "config/database.yml")];
    await cp(SYSTEM, folder, { recursive: true, dereference: true, filter: (path) => !instances.includes(path) });
    await mkdir(join(folder, "instances/default/config"), { recursive: true });
    await writeFile(join(folder, "instances/default/config/database.yml"), DATABASE_SETTINGS);
    await writeFile(join(folder, "Gemfile.local"), 'gem "sqlite3", "~> 1.4.0"\ngem "webrick"\n');
    // In one process, the second task would see the tables as they were before the first.
    for (const task of ["db:migrate", "redmine:load_default_data"])
      await run(["ruby", "bin/rake", task], options(join(folder, "empty.sqlite")));
  });
}

async function start({ folder, port }) {
  const origin = `http://127.0.0.1:${port}`;
  const database = join(folder, "data.sqlite");
  await copyFile(join(home("redmine"), "empty.sqlite"), database);
  const rails = ["ruby", join(home("redmine"), "bin/rails")];
  const sample = { user: CLERK.login, password: PASSWORD, people: PEOPLE, issues: ISSUES };
  await run([...rails, "runner", SEED, JSON.stringify(sample)], options(database));
  const listen = ["--binding", "127.0.0.1", "--port", `${port}`, "--pid", join(folder, "pid")];
  const stop = await serve([...rails, "server", "--using", "webrick", ...listen], `${origin}/login`, {
    ...options(database),
    cwd: folder,
  });
  return {
    url: `${origin}/projects/soumu/issues`,
    user: CLERK.login,
    password: PASSWORD,
    seeded: [...PEOPLE.flatMap(([login, last, first, mail]) => [login, last + first, mail]), ...ISSUES.flat()],
    state: () =>
      sqliteTables(database, {
        users: "select login, status from users where type = 'User'",
        people: "select lastname || firstname, login from users where type = 'User'",
        issues: `select subject, s.name status, u.lastname || u.firstname assignee, due_date due,
          (select group_concat(notes) from journals where journalized_id = i.id and notes != '') notes
          from issues i join issue_statuses s on s.id = status_id left join users u on u.id = assigned_to_id`,
      }),
    stop,
  };
}

const SIGN_IN = [
  ["type", "#username", CLERK.login],
  ["type", "#password", "{{password}}"],
  ["click", "#login-submit"],
];
const issueLink = (subject) => `a[href='/issues/${ISSUES.findIndex(([one]) => one === subject) + 1}']`;
const isoDate = (date) =>
  date
    .replace(/\d+/g, (part) => part.padStart(2, "0"))
    .replace(/[年月]/g, "-")
    .slice(0, -1);

/** @type {import("../lib/types.mjs").Task[]} */
const TASKS = [
  {
    name: "read_ticket",
    sentence: (v) => `${v.subject}のチケットの担当者と期日を調べてください`,
    steps: (v) => [
      ...SIGN_IN,
      ["type", "#q", v.subject],
      ["press", "#q", "Enter"],
      ["click", `#search-results ${issueLink(v.subject)}`],
      ["extract", ".attributes .assigned-to .value", "assignee"],
      ["extract", ".attributes .due-date .value", "due"],
    ],
    demo: { subject: "健康診断の案内" },
    cases: ["蛍光灯の交換", "名刺の発注", "Ｗｉ－Ｆｉ（３階）の不調", "消火器の点検", "金庫の移設"].map((subject) => ({
      subject,
    })),
    read({ issues }, { subject }) {
      const issue = issues[subject];
      // The date is followed by how far off it is.
      return issue && { assignee: issue.assignee, due: (text) => text.startsWith(issue.due.replaceAll("-", "/")) };
    },
  },
  {
    name: "close_ticket",
    sentence: (v) => `${v.subject}のチケットに${v.note}とコメントして、ステータスを終了にしてください`,
    steps: (v) => [
      ...SIGN_IN,
      ["click", `td.subject ${issueLink(v.subject)}`],
      ["click", "#content > .contextual:first-of-type a.icon-edit"],
      ["select", "#issue_status_id", "終了"],
      ["type", "#issue_notes", v.note],
      ["click", "#issue-form input[name=commit]"],
    ],
    demo: { subject: "複合機の修理", note: "部品交換済み" },
    cases: [
      { subject: "蛍光灯の交換", note: "本日対応しました" },
      { subject: "名刺の発注", note: "納品を確認" },
      { subject: "Ｗｉ－Ｆｉ（３階）の不調", note: "ﾙｰﾀｰ①を再起動" },
      { subject: "社用車の車検", note: "整備工場から返却済み" },
      { subject: "健康診断", note: "全員受診済み" },
    ],
    change: (state, v) => update(state.issues, v.subject, { status: "終了", notes: v.note }),
  },
  {
    name: "add_ticket",
    sentence: (v) =>
      `${v.subject}という題名でチケットを作成し、担当者を${v.assignee}さん、期日を${v.due}にしてください`,
    steps: (v) => [
      ...SIGN_IN,
      ["click", "#content a.new-issue"],
      ["type", "#issue_subject", v.subject],
      ["select", "#issue_assigned_to_id", v.assignee],
      ["type", "#issue_due_date", isoDate(v.due)],
      ["click", "#issue-form input[name=commit]"],
    ],
    demo: { subject: "封筒の補充", assignee: "試験花子", due: "2031年4月17日" },
    cases: [
      { subject: "会議室の予約", assignee: "例題一郎", due: "2031年6月23日" },
      { subject: "印鑑の作成", assignee: "仮名真", due: "2031年12月5日" },
      { subject: "Ａ４用紙（５箱）の購入", assignee: "オ'ハラエミリー", due: "2032年1月9日" },
      { subject: "年賀状の準備", assignee: "仮名真由美", due: "2031年11月28日" },
      { subject: "来客用駐車場の確保", assignee: "不在太郎", due: "2031年7月14日" },
    ],
    change: ({ issues, people }, { subject, assignee, due }) =>
      assignee in people && insert(issues, subject, { status: "新規", assignee, due: isoDate(due), notes: null }),
  },
  {
    name: "delete_user",
    sentence: (v) => `ログインIDが${v.login}のユーザーを削除してください`,
    steps: (v) => [
      ...SIGN_IN,
      ["click", "#top-menu a.administration"],
      ["click", "#admin-menu a.users"],
      ["click", `xpath///tr[td[@class='username']/a[.='${v.login}']]//a[contains(@class, 'icon-del')]`],
      ["type", "#confirm", v.login],
      ["click", "#content input[name=commit]"],
    ],
    demo: { login: "daisuke" },
    cases: ["goro", "ken", "misaki", "yuki", "rinji"].map((login) => ({ login })),
    change({ users, people }, { login }) {
      const name = Object.keys(people).find((one) => people[one].login === login);
      return remove(users, login) && remove(people, name);
    },
  },
];

/** @type {import("../lib/types.mjs").Application} */
export default { about: "Redmine 5.0: Rails, jQuery", language: "ja", install, start, tasks: () => TASKS };
