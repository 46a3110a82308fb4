// The pages for an admin or an operator.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { connect } from "../../benches/lib/legwork.mjs";
import { assertShows, lastLine, listening, newMachine, open, ownerOf, teach, visit } from "./installation.mjs";
import { PAGES } from "./markdown.mjs";
import { GIVE_CODE, LOOK_UP, PASSWORD, SIGN_IN, startPortal } from "./portal.mjs";
import { freeAddress, serve, startBucket, startIdentityProvider } from "./servers.mjs";
import { eventually, Terminal } from "./terminal.mjs";

const basic = (login) => `Basic ${btoa(login)}`;
const NEW_CERTIFICATE = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2";

/** A file with a new authority's certificate, beside which its key lies. */
export async function newAuthority() {
  const terminal = new Terminal();
  await terminal.shell(`${NEW_CERTIFICATE} -subj /CN=authority -out authority.pem -keyout authority.pem.key`);
  return join(terminal.folder, "authority.pem");
}

/** Writes NAME.crt and NAME.key, and gives both. */
async function certify(terminal, name, authority) {
  await terminal.shell(`${NEW_CERTIFICATE} -subj /CN=${name} -out ${name}.crt -keyout ${name}.key \\
    -CA ${authority} -CAkey ${authority}.key -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE`);
  return ["crt", "key"].map((ending) => readFileSync(join(terminal.folder, `${name}.${ending}`)));
}

export async function actions(page) {
  const [{ terminal, portal }, other] = [await open(page, await newMachine()), await startPortal()];
  delete terminal.env.LEGWORK_ALLOW_HOSTS;
  terminal.swaps["127.0.0.1:8000"] = portal.address;
  terminal.configure("LEGWORK_ALLOW_HOSTS=");
  const report = await terminal.shell(`legwork doctor --portal ${portal.origin} --portal ${other.origin}`, {
    status: 1,
  });
  assertShows(report, `ok       Portal ${portal.origin}`, `failed   Portal ${other.origin}`);
  assert.deepEqual(other.received, []);
}

export async function members(page, { machine }) {
  const { terminal, client } = await visit(page, machine);
  const { organization_id } = await client.call("GET", "/v1/me");
  assertShows(await terminal.run("organizations list"), organization_id);
  terminal.swaps.ORGANIZATION_ID = organization_id;
  const me = await connect(client.url, lastLine(await terminal.run("organizations key"))).call("GET", "/v1/me");
  assert.deepEqual([me.organization_id, me.role], [organization_id, "admin"]);

  const provider = await startIdentityProvider();
  Object.assign(terminal.swaps, {
    "https://legwork.example": client.url,
    "https://id.example": provider.origin,
    "...": "manual",
  });
  terminal.configure("LEGWORK_OIDC_CLIENT_ID=");
  assertShows(await terminal.shell("legwork doctor"), "ok       Settings", "ok       Identity provider");
  assert.equal(provider.received.at(-1).path, "/realms/staff/keys");
}

export async function network(page, { machine }) {
  const { terminal, portal, client } = await visit(page, machine);
  const proxy = await serve(() => "<title>By the proxy</title>");
  terminal.swaps["proxy.example:3128"] = proxy.address;
  terminal.configure("LEGWORK_PROXY_URL=");
  const bypassed = portal.origin.replace("127.0.0.1", "localhost");
  const doctor = `legwork doctor --allow-hosts 127.0.0.1 --portal ${portal.origin} --portal ${bypassed}`;
  assertShows(
    await terminal.shell(doctor),
    `${portal.origin}: it shows "By the proxy"`,
    `${bypassed}: it shows "Portal"`,
  );
  assert.equal(proxy.received[0].headers["proxy-authorization"], basic("legwork:password"));
  await terminal.shell("rm .env");

  const standIn = (site) => {
    terminal.swaps["https://portal.example"] = site.origin;
    return site;
  };
  const [cert, key] = await certify(terminal, "portal", machine.LEGWORK_CA_FILE);
  await certify(terminal, "clerk", machine.LEGWORK_CA_FILE);
  const tls = { cert, key, ca: readFileSync(machine.LEGWORK_CA_FILE), requestCert: true };
  const carded = standIn(await startPortal({ tls }));
  await terminal.run("secrets set portal_card");
  await client.demonstrate("Look up customer C-1001", carded.origin, LOOK_UP);
  assert.equal(carded.at("/lookup")[0].client, "clerk");

  const challenger = standIn(
    await serve(({ headers }, response) => {
      if (!headers.authorization) response.writeHead(401, { "www-authenticate": "Basic realm=portal" }).end();
      return "<p>Welcome";
    }),
  );
  await terminal.run("--username", { input: PASSWORD });
  await client.demonstrate("Come in", challenger.origin, []);
  assert.equal(challenger.at("/").at(-1).headers.authorization, basic(`clerk7:${PASSWORD}`));

  const mailing = standIn(await startPortal({ user: "Username", asksCode: true }));
  await client.call("PUT", "/v1/secrets/portal_password", { value: PASSWORD, origins: [mailing.origin] });
  await terminal.run("secrets set portal_code");
  await Promise.all([
    client.demonstrate("Sign in", mailing.origin, [...SIGN_IN, ...GIVE_CODE]),
    eventually("the run signs in", () => mailing.at("/login")[0]).then(() => terminal.run("/codes")),
  ]);
  assert.equal(mailing.at("/code")[0].fields.code, "481516");
}

export async function deploying(page, { cluster }) {
  const { terminal, portal } = await open(page, cluster);
  const metrics = await freeAddress();
  Object.assign(terminal.swaps, { "0.0.0.0:8470": cluster.LEGWORK_LISTEN, "0.0.0.0:9470": metrics });
  assertShows(await terminal.run("legwork migrate"), "up to date");
  const [server, worker] = [terminal.start("legwork serve"), terminal.start("legwork work")];
  await Promise.all([listening(server), worker.says(/Legwork is working/)]);

  const holder = async (text) => connect(`http://${cluster.LEGWORK_LISTEN}`, lastLine(await terminal.run(text)));
  const [owner, admin] = [await holder("create 'Platform'"), await holder("create 'Claims team'")];
  assert.equal((await owner.call("GET", "/v1/me")).role, "owner");
  assert.equal((await admin.call("GET", "/v1/me")).role, "admin");
  assertShows(`${(await connect(`http://${metrics}`, owner.token).send("GET", "/metrics")).bytes}`, "legwork_");
  assertShows(await terminal.run("organizations list"), "Platform", "Claims team");
  await admin.demonstrate("Look up customer C-1001", portal.origin, LOOK_UP);
  assert.deepEqual(portal.lookedUp(), ["C-1001"]);
  await Promise.all([server.stop(), worker.stop()]);

  const bucket = await startBucket();
  Object.assign(terminal.swaps, { "s3.internal:8333": bucket.address, "...": "manual" });
  terminal.configure("LEGWORK_FILES_URL=");
  assertShows(await terminal.shell("legwork doctor"), "ok       Files");
  const [{ method, path, headers }] = bucket.received;
  assert.match(`${method} ${path} ${headers.authorization}`, /^PUT \/bucket\/legwork\/.*=manual\/\d+\/eu-west-1\/s3/);
}

export async function operating(page, { machine, cluster }) {
  const { terminal, portal } = await open(page, machine);
  Object.assign(terminal.swaps, { "/backups": `${terminal.folder}/backups`, "/safe": `${terminal.folder}/safe` });
  const workflow = await teach(ownerOf(machine), portal, LOOK_UP);
  const psql = PAGES.find(({ path }) => path === page).inline.find(({ text }) => text.startsWith("psql "));
  assertShows(await terminal.shell(psql.text, { input: "SELECT name FROM organizations" }), "My organization");
  assertShows(await terminal.run("legwork backup"), "Saved the database");

  const second = await newMachine();
  Object.assign(terminal.env, second);
  assertShows(await terminal.run("legwork restore"), "Restored");
  const keyFile = () => readFileSync(join(second.LEGWORK_DATA_DIR, "secret.key"), "utf8");
  const oldKey = keyFile();
  assertShows(await terminal.run("legwork rotate-key"), "The new key is in the data folder");
  assert.notEqual(keyFile(), oldKey);
  const server = await listening(terminal.launch("legwork up"));
  await server.says(/Console:/);
  assertShows(await terminal.shell(`legwork invoke ${workflow.name} customer=C-1002`), "balance: 10020.00");
  assert.deepEqual(portal.lookedUp(), ["C-1001", "C-1002"]);
  assertShows(await terminal.run("legwork doctor"), "ok       Postgres", `ok       Portal ${portal.origin}`);
  await server.stop();

  const operator = (await open(page, cluster)).terminal;
  await operator.runBlock("--new-key-file");
  assertShows(await operator.shell("legwork doctor", { status: 1 }), "failed   Postgres");
  assertShows(await operator.shell("LEGWORK_SECRET_KEY=$(cat new.key) legwork doctor"), "ok       Postgres");
}
