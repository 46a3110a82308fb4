// Puts each contender through each scenario in a fresh database, checks the work, and prints the table.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { median, printTable, QUICK, quantile } from "../lib/measure.mjs";

const home = process.env.PEERS;
const pg = createRequire(`${home}/`)("pg");
const server = process.argv[2];
const SIZES = QUICK
  ? { jobs: 4000, backlog: 4000, samples: 20, rounds: 1, idleSeconds: 1 }
  : { jobs: 200_000, backlog: 1_000_000, samples: 300, rounds: 3, idleSeconds: 10 };
const ORGANIZATIONS = 1000;

// `finishAll` makes every job look finished, which is far quicker than working a million of them.
const CONTENDERS = {
  legwork: {
    program: [process.env.LEGWORK_QUEUE_BENCH],
    unfinished: "SELECT count(*) FROM jobs WHERE status <> 'succeeded'",
    finishAll: "DELETE FROM job_queue; UPDATE jobs SET status = 'succeeded', finished_at = now()",
    hasOrganizations: true,
  },
  "graphile-worker": {
    program: [process.execPath, `${home}/node/graphile-worker.mjs`],
    unfinished: "SELECT count(*) FROM graphile_worker.jobs",
    finishAll: "DELETE FROM graphile_worker._private_jobs",
  },
  river: {
    program: [`${home}/river/river`],
    unfinished: "SELECT count(*) FROM river_job WHERE state <> 'completed'",
    finishAll: "UPDATE river_job SET state = 'completed', finalized_at = now()",
  },
  "pg-boss": {
    program: [process.execPath, `${home}/node/pg-boss.mjs`],
    unfinished: "SELECT count(*) FROM pgboss.job WHERE name = 'noop' AND state <> 'completed'",
    finishAll: "UPDATE pgboss.job SET state = 'completed', completed_on = now()",
  },
  "apalis-postgres": {
    program: [process.env.APALIS_QUEUE_BENCH],
    unfinished: "SELECT count(*) FROM apalis.jobs WHERE status <> 'Done'",
    finishAll: "UPDATE apalis.jobs SET status = 'Done', done_at = now()",
  },
};

async function sql(database, text) {
  const client = new pg.Client(`${server}/${database}`);
  await client.connect();
  return client.query(text).finally(() => client.end());
}

function start({ program: [file, ...fixed] }, ...command) {
  const env = { ...process.env, DATABASE_URL: `${server}/bench` };
  return promisify(execFile)(file, [...fixed, ...command.map(String)], { env, maxBuffer: 2 ** 28, timeout: 900_000 });
}

const call = async (contender, ...command) => JSON.parse((await start(contender, ...command)).stdout);

async function prepare(contender, { waiting = 0, finished = 0, organizations = 1 }) {
  await sql("postgres", "DROP DATABASE IF EXISTS bench WITH (FORCE)");
  await sql("postgres", "CREATE DATABASE bench");
  await call(contender, "setup");
  if (finished) {
    await call(contender, "enqueue", finished, 1);
    await sql("bench", contender.finishAll);
  }
  if (waiting) await call(contender, "enqueue", waiting, organizations);
  await sql("bench", "VACUUM ANALYZE");
  await sql("bench", "CHECKPOINT");
}

async function work(contender, jobs, slots) {
  const { ids, times } = await call(contender, "work", jobs, slots);
  assert.equal(new Set(ids).size, jobs, "each job must start once");
  return times.toSorted((a, b) => a - b);
}

async function throughput(contender) {
  const rates = [];
  for (let round = 0; round < SIZES.rounds; round++) {
    await prepare(contender, { waiting: SIZES.jobs });
    const times = await work(contender, SIZES.jobs, "many");
    assert.equal((await sql("bench", contender.unfinished)).rows[0].count, "0", "each job must be recorded as done");
    rates.push((1000 * SIZES.jobs) / times.at(-1));
  }
  return [median(rates)];
}

async function latency(contender) {
  await prepare(contender, {});
  const warmUp = SIZES.samples / 10;
  const times = (await call(contender, "latency", warmUp + SIZES.samples)).times.slice(warmUp);
  return [median(times), quantile(times, 0.99)];
}

/** With one slot, the time from one start to the next is a claim and an acknowledgement. */
const claimTime = (state) => async (contender) => {
  if (state.organizations && !contender.hasOrganizations) return [undefined];
  await prepare(contender, state);
  const times = await work(contender, SIZES.samples, "one");
  const gaps = times.slice(1).map((time, index) => time - times[index]);
  return [median(gaps)];
};

function cpuNanoseconds(pid) {
  const threads = readdirSync(`/proc/${pid}/task`);
  return threads.reduce((sum, id) => sum + Number.parseInt(readFileSync(`/proc/${pid}/task/${id}/schedstat`), 10), 0);
}

async function idleCpu(contender) {
  await prepare(contender, {});
  const worker = start(contender, "work", 1, "many");
  await sleep(2000);
  const before = cpuNanoseconds(worker.child.pid);
  await sleep(1000 * SIZES.idleSeconds);
  const used = cpuNanoseconds(worker.child.pid) - before;
  await call(contender, "enqueue", 1, 1);
  await worker;
  return [used / 1e7 / SIZES.idleSeconds];
}

const few = 2 * SIZES.samples;
const many = SIZES.backlog.toLocaleString("en");
const SCENARIOS = [
  { rows: ["no-op jobs a second"], measure: throughput, higherIsBetter: true },
  { rows: ["enqueue to start, median ms", "enqueue to start, p99 ms"], measure: latency },
  { rows: [`claim and ack, ms: ${few} waiting`], measure: claimTime({ waiting: few }) },
  { rows: [`... ${many} waiting`], measure: claimTime({ waiting: SIZES.backlog }) },
  { rows: [`... ${many} finished`], measure: claimTime({ waiting: few, finished: SIZES.backlog }) },
  {
    rows: [`... ${many} waiting in 1,000 organizations`],
    measure: claimTime({ waiting: SIZES.backlog, organizations: ORGANIZATIONS }),
  },
  { rows: ["idle worker, % of a core"], measure: idleCpu },
];

const names = process.env.CONTENDERS?.split(",") ?? Object.keys(CONTENDERS);
const rounded = (value) => (Number.isFinite(value) ? Number(value.toPrecision(3)) : "-");
const table = [];
for (const { rows, measure, higherIsBetter } of SCENARIOS) {
  const results = {};
  for (const name of names) {
    results[name] = await measure(CONTENDERS[name]);
    console.error(`${rows[0]}: ${name} ${rounded(results[name][0])}`);
  }
  rows.forEach((row, index) => {
    const ours = results.legwork?.[index];
    const peers = names.filter((name) => name !== "legwork").map((name) => results[name][index]);
    const leads = peers.map((peer) => (higherIsBetter ? ours / peer : peer / ours)).filter(Number.isFinite);
    table.push([row, ...names.map((name) => rounded(results[name][index])), rounded(Math.min(...leads))]);
  });
}
printTable("Job queues on one Postgres", ["", ...names, "Legwork's lead over the best peer"], table);
