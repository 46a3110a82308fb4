// Both agents add todos to TodoMVC for a scripted model that answers at once. A step is the time from one of its
// replies to the next prompt: acting, waiting, perceiving, the screenshot and the agent's own records.

import { execFile } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { promisify } from "node:util";
import { startLegwork } from "../lib/legwork.mjs";
import { median, printTable, QUICK, spread } from "../lib/measure.mjs";

const TODOS = ["Buy milk", "Wash car", "Call home", "Pay rent", "Book dentist"];
const TASK = `Add these todos: ${TODOS.join(", ")}`;
const RUNS = QUICK ? 1 : 5;
const APP = join(process.env.PEERS ?? "", "node_modules/todomvc/examples/vanillajs");
/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript" };

/**
 * @typedef {object} Dialect
 * @property {RegExp} field
 * @property {(todo: string) => string} listed How its view of the page shows a todo.
 * @property {(id: number, text: string) => object} type
 * @property {object} enter
 * @property {object} finish
 */

/** @type {(action: object) => object} */
const browserUseReply = (action) => ({
  evaluation_previous_goal: "Done",
  memory: "",
  next_goal: "Go on",
  action: [action],
});

/** @type {Record<string, Dialect>} */
const DIALECTS = {
  Legwork: {
    field: /\[(\d+)\] textbox "What needs/,
    listed: (todo) => `] checkbox "${todo}"`,
    type: (id, text) => ({ action: "type", element_id: id, text }),
    enter: { action: "press", text: "Enter" },
    finish: { action: "finish" },
  },
  "browser-use": {
    field: /\[(\d+)\]<input[^>]*What needs/,
    listed: (todo) => `checked=false />\n${todo}`,
    type: (index, text) => browserUseReply({ input: { index, text } }),
    enter: browserUseReply({ send_keys: { keys: "Enter" } }),
    finish: browserUseReply({ done: { text: "Added", success: true } }),
  },
};

class Script {
  /** @type {number[]} */ steps = [];
  /** @type {number[]} */ lengths = [];
  repliedAt = 0;
  sawAllTodos = false;

  /** @param {Dialect} dialect */
  constructor(dialect) {
    this.dialect = dialect;
  }

  /** @param {string} prompt */
  reply(prompt) {
    const turn = this.lengths.push(prompt.length) - 1;
    if (turn > 0) this.steps.push(performance.now() - this.repliedAt);
    this.repliedAt = performance.now();
    const { field, listed, type, enter, finish } = this.dialect;
    if (turn < 2 * TODOS.length) return turn % 2 ? enter : type(Number(field.exec(prompt)?.[1]), TODOS[turn / 2]);
    this.sawAllTodos = TODOS.every((todo) => prompt.includes(listed(todo)));
    return finish;
  }
}

let script = new Script(DIALECTS.Legwork);

/** The text of a request's messages. Images and the reply's schema are not counted. @param {any} request */
function promptOf({ messages }) {
  const parts = messages.flatMap((/** @type {any} */ message) => message.content);
  return parts.map((/** @type {any} */ part) => (typeof part === "string" ? part : (part.text ?? ""))).join("\n");
}

const server = createServer(async (request, response) => {
  if (request.method === "GET") {
    const path = join("/", new URL(request.url ?? "", "http://app").pathname);
    const file = await readFile(join(APP, path)).catch(() => null);
    return response.writeHead(file ? 200 : 404, { "content-type": TYPES[extname(path)] ?? "image/png" }).end(file);
  }
  const prompt = promptOf(JSON.parse(Buffer.concat(await request.toArray()).toString()));
  const message = { role: "assistant", content: JSON.stringify(script.reply(prompt)) };
  const usage = { prompt_tokens: 1, completion_tokens: 1, total_tokens: 2 };
  const completion = { id: "1", model: "scripted", choices: [{ index: 0, finish_reason: "stop", message }], usage };
  response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(completion));
}).listen(0, "127.0.0.1");
await once(server, "listening");
const origin = `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}`;
const [url, modelUrl] = [`${origin}/index.html`, `${origin}/v1`];

const legwork = await startLegwork({ LEGWORK_MODEL: "compatible/scripted", LEGWORK_MODEL_URL: modelUrl });
/** @type {Record<string, () => Promise<unknown>>} */
const agents = {
  Legwork: () => legwork.submit({ task: TASK, url, driver: "model", screenshots: "every_step" }),
  "browser-use": () => promisify(execFile)(process.env.PYTHON ?? "", ["with_browser_use.py", TASK, url, modelUrl]),
};
/** @type {Record<string, Script[]>} */
const scripts = { Legwork: [], "browser-use": [] };
try {
  for (let run = 0; run < RUNS; run++) {
    for (const [name, doTask] of Object.entries(agents)) {
      script = new Script(DIALECTS[name]);
      const result = await doTask();
      if (!script.sawAllTodos) throw new Error(`${name} did not add the todos: ${JSON.stringify(result)}`);
      scripts[name].push(script);
    }
  }
} finally {
  await legwork.stop();
  server.close();
  server.closeAllConnections();
}

/** @type {(name: string, figure: "steps" | "lengths") => number[]} */
const all = (name, figure) => scripts[name].flatMap((each) => each[figure]);
/** @type {(name: string, figure: "steps" | "lengths") => string} */
const ratio = (name, figure) => `${(median(all(name, figure)) / median(all("Legwork", figure))).toFixed(1)}x`;
printTable(
  "An agent's step, with its screenshot and less the model's time",
  ["Agent", "Median ms (quartiles)", "Time over Legwork's", "Characters in the prompt", "Size over Legwork's"],
  Object.keys(agents).map((name) => [
    name,
    spread(all(name, "steps")),
    ratio(name, "steps"),
    median(all(name, "lengths")),
    ratio(name, "lengths"),
  ]),
);
