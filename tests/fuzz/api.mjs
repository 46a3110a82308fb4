import { spawnSync } from "node:child_process";
import { dirname, join, resolve } from "node:path";
import { startLegwork } from "../../benches/lib/legwork.mjs";

const legwork = await startLegwork({ LEGWORK_EMBEDDING_MODEL: "none", LEGWORK_LOG: "error" });
// No generated URL is visited, and the admin whose key is used cannot resume the queue.
await legwork.call("POST", "/v1/queues/agent_run/pause");
const { key } = await legwork.call("POST", "/v1/keys", { name: "schemathesis", role: "admin" });
const target = ["run", `${legwork.url}/openapi.json`, "-H", `Authorization: Bearer ${key}`];
const { status } = spawnSync(
  join(dirname(process.env.PYTHON), "schemathesis"),
  ["--config-file", resolve("schemathesis.toml"), ...target],
  { cwd: legwork.dataDir, stdio: "inherit" },
);
await legwork.stop();
process.exit(status);
