// A portal with a login in which members are looked up, and the workflow that does it.

import { once } from "node:events";
import { createServer } from "node:http";
import { WORKFLOWS } from "./legwork.mjs";

export const PASSWORD = "tall-Otter-58";

/** @type {(member: string) => string} */
export const planOf = (member) => `Plan ${(Number(member.slice(2)) * 7919) % 1000}`;
/** @type {(count: number) => string[]} */
export const members = (count) => Array.from({ length: count }, (_, index) => `M-${20000 + index}`);

export async function startPortal() {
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

/**
 * Teaches the lookup, and gives a function that runs it as a batch.
 * @type {(legwork: any, origin: string) => Promise<(members: string[], concurrency: number) => Promise<string[]>>}
 */
export async function teachLookup(legwork, origin) {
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
  return async (members, concurrency) => {
    // A new workflow starts in a new context, as a nightly batch does.
    const workflow = await legwork.call("POST", WORKFLOWS, {
      name: `rows_${Date.now()}`,
      parameters,
      actions,
      origins,
    });
    // Release 0.1.0 has no such setting, and always shares a login.
    for (const login of (await legwork.call("GET", "/v1/logins")).items)
      if (login.sessions) await legwork.call("PATCH", `/v1/logins/${login.id}`, { sessions: concurrency });
    const input = members.map((member) => ({ [column]: member }));
    let batch = await legwork.call("POST", `${WORKFLOWS}/${workflow.id}/batches?concurrency=${concurrency}`, input);
    while (batch.status === "running") batch = await legwork.call("GET", `/v1/batches/${batch.id}?wait=60`);
    return (await legwork.call("GET", `/v1/batches/${batch.id}/results`)).items.map((row) => row.output.plan);
  };
}
