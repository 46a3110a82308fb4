// 500 lookups behind a login: rows a minute, and CPU time a row.

import { fork } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { cpus } from "node:os";
import { WORKFLOWS } from "../lib/legwork.mjs";
import { median, printTable, QUICK, spread, timed } from "../lib/measure.mjs";

const [ROWS, TRIAL_ROWS, ROUNDS] = QUICK ? [30, 8, 1] : [500, 60, 3];
const CONCURRENCIES = [2, 4, 8];
const PASSWORD = "tall-Otter-58";

const planOf = (member) => `Plan ${(Number(member.slice(2)) * 7919) % 1000}`;
const members = (count) => Array.from({ length: count }, (_, index) => `M-${20000 + index}`);

async function portal() {
  const server = createServer(async (request, response) => {
    const { searchParams } = new URL(request.url, "http://portal");
    const form = new URLSearchParams(Buffer.concat(await request.toArray()).toString());
    if (form.get("password") === PASSWORD)
      return response.writeHead(303, { location: "/", "set-cookie": "session=1" }).end();
    const member = searchParams.get("member");
    const found = member
      ? `<dl><dt>Member</dt><dd>${member}</dd><dt>Plan</dt><dd id="plan">${planOf(member)}</dd></dl>`
      : "";
    const body = request.headers.cookie
      ? `<form><label>Member ID <input name="member"></label><button>Search</button></form>${found}`
      : '<form method="post"><label>Password <input name="password" type="password"></label><button>Sign in</button></form>';
    response
      .writeHead(200, { "content-type": "text/html" })
      .end(`<!doctype html><title>Portal</title><h1>Members</h1>${body}`);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { origin: `http://127.0.0.1:${server.address().port}`, close: () => server.close().closeAllConnections() };
}

/** Of the whole machine but this process, which is the portal. That counts processes that have ended, too. */
function cpuMilliseconds() {
  const { user, system } = process.cpuUsage();
  return cpus().reduce((sum, { times }) => sum + times.user + times.nice + times.sys, 0) - (user + system) / 1000;
}

/** @param {(members: string[], concurrency: number) => Promise<string[]>} lookUp */
async function measure(lookUp, count, concurrency) {
  const before = cpuMilliseconds();
  const took = await timed(async () => {
    const plans = await lookUp(members(count), concurrency);
    if (plans.join() !== members(count).map(planOf).join()) throw new Error("a row's result is wrong");
  });
  return { perMinute: (count / took) * 60_000, cpu: (cpuMilliseconds() - before) / count };
}

async function bestConcurrency(lookUp) {
  const rates = [];
  for (const concurrency of CONCURRENCIES) {
    await measure(lookUp, 4 * concurrency, concurrency);
    rates.push((await measure(lookUp, TRIAL_ROWS, concurrency)).perMinute);
  }
  return CONCURRENCIES[rates.indexOf(Math.max(...rates))];
}

export async function rows(legwork) {
  const { origin, close } = await portal();
  await legwork.call("PUT", "/v1/secrets/portal", { value: PASSWORD, origins: [origin] });
  const steps = [
    ["type", "[name=password]", "{{portal}}"],
    ["click", "button"],
    ["type", "[name=member]", "M-10001"],
    ["click", "button"],
    ["extract", "#plan", "plan"],
  ].map(([action_type, target, value]) => ({ action_type, target, value }));
  const { parameters, actions, origins } = await legwork.learn(
    await legwork.demonstrate("Look up member M-10001", origin, steps),
  );
  const column = parameters.find((parameter) => !parameter.secret).name;
  async function ours(members, concurrency) {
    // A new workflow starts in a new context, as a nightly batch does.
    const workflow = await legwork.call("POST", WORKFLOWS, {
      name: `rows_${Date.now()}`,
      parameters,
      actions,
      origins,
    });
    for (const login of (await legwork.call("GET", "/v1/logins")).items)
      await legwork.call("PATCH", `/v1/logins/${login.id}`, { sessions: concurrency });
    const input = members.map((member) => ({ [column]: member }));
    let batch = await legwork.call("POST", `${WORKFLOWS}/${workflow.id}/batches?concurrency=${concurrency}`, input);
    while (batch.status === "running") batch = await legwork.call("GET", `/v1/batches/${batch.id}?wait=60`);
    return (await legwork.call("GET", `/v1/batches/${batch.id}/results`)).items.map((row) => row.output.plan);
  }

  const script = fork("rows-playwright.mjs", [origin, PASSWORD]);
  await once(script, "message");
  const playwright = (isolated) => async (members, concurrency) => {
    script.send({ members, concurrency, isolated });
    return (await once(script, "message"))[0];
  };

  const contenders = [
    ["Legwork", ours],
    ["Playwright, a context for each row", playwright(true)],
    ["Playwright, pages reused", playwright(false)],
  ];
  const results = [];
  for (const [name, lookUp] of contenders)
    results.push({ name, lookUp, concurrency: await bestConcurrency(lookUp), rates: [], costs: [] });
  for (let round = 0; round < ROUNDS; round++) {
    for (const { lookUp, concurrency, rates, costs } of results) {
      const { perMinute, cpu } = await measure(lookUp, ROWS, concurrency);
      rates.push(perMinute);
      costs.push(cpu);
    }
  }
  const [own] = results;
  const row = ({ name, concurrency, rates, costs }) => [
    name,
    concurrency,
    spread(rates),
    spread(costs),
    (median(own.rates) / median(rates)).toFixed(2),
    (median(costs) / median(own.costs)).toFixed(2),
  ];
  const header = ["", "at once", "rows a minute", "CPU ms a row", "Legwork's rate, times", "times Legwork's CPU"];
  printTable(`${ROWS} rows behind a login`, header, results.map(row));
  script.disconnect();
  close();
}
