// On Django's admin, signed in once: find a user, and change their e-mail address.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { firstRun, launchPlaywright, playwrightScript, race, replay } from "./race.mjs";

const PASSWORD = "tall-Otter-58";

export async function django(legwork) {
  const python = join(process.env.LEGWORK_CACHE, "bench/django-5.2.7/bin/python");
  const server = spawn(python, ["-B", "../redesign/suites/django_admin.py", PASSWORD], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  process.once("exit", () => server.kill());
  const origin = `http://127.0.0.1:${(await once(createInterface(server.stdout), "line"))[0]}`;
  const state = async (path) => (await fetch(origin + path)).json();
  const address = (round) => `desk${round + 100}@example.test`;

  await state("/reset");
  await legwork.call("PUT", "/v1/secrets/django", { value: PASSWORD, origins: [origin] });
  const steps = [
    ["type", "#id_username", "clerk"],
    ["type", "#id_password", "{{django}}"],
    ["click", "[type=submit]"],
    ["click", ".model-user th a"],
    ["click", '#result_list a[href*="/14/"]'],
    ["type", "#id_email", "first@example.test"],
    ["click", "[name=_save]"],
  ].map(([action_type, target, value]) => ({ action_type, target, value }));
  const task = 'Sign in with username "clerk", and set the email of the user "pnair" to first@example.test';
  const workflow = await legwork.learn(await legwork.demonstrate(task, `${origin}/admin/`, steps));
  const ours = (workflow, round) =>
    replay(legwork, workflow, {
      params: { username: "clerk", user: "alee", email_address: address(round) },
      screenshots: "on_failure",
    });

  const browser = await launchPlaywright();
  const first = await browser.newPage();
  await first.goto(`${origin}/admin/`);
  await first.fill("#id_username", "clerk");
  await first.fill("#id_password", PASSWORD);
  await first.click("[type=submit]");
  await first.waitForSelector(".model-user");
  const storageState = await first.context().storageState();
  async function script(page, round) {
    await page.goto(`${origin}/admin/`, { waitUntil: "domcontentloaded" });
    await page.click(".model-user th a");
    await page.click('#result_list a:text-is("alee")');
    await page.fill("#id_email", address(round));
    await page.click("[name=_save]");
    await page.waitForSelector(".success");
  }

  const contenders = [
    { name: "Legwork", run: (round) => ours(workflow, round) },
    firstRun(legwork, workflow, ours),
    ...(await playwrightScript(browser, { storageState }, script)),
  ];
  await race("A task on Django's admin", contenders, {
    prepare: () => state("/reset"),
    isDone: async (round) => (await state("/state")).users.alee.email === address(round),
  });
  await browser.close();
  server.kill("SIGINT");
}
