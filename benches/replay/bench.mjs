import { startLegwork } from "../lib/legwork.mjs";
import { django } from "./django.mjs";
import { rows } from "./rows.mjs";
import { frameworks, screenshots, todos } from "./todos.mjs";

const PARTS = { todos, frameworks, screenshots, django, rows };

const legwork = await startLegwork({ LEGWORK_EMBEDDING_MODEL: "none" });
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS)) await PARTS[name](legwork);
await legwork.stop();
process.exit();
