// A virtual screen, and a hand on its mouse and keyboard, for `legwork record`.

import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { PASSWORD } from "./portal.mjs";
import { eventually } from "./terminal.mjs";

/** Runs the page's `legwork record`, looks up `key` in its window, says the task, and gives what the command printed. */
export async function record(terminal, portal, { field, key, task, signsIn }) {
  const screen = terminal.launch("Xvfb -displayfd 1 -screen 0 1280x900x24 -nolisten tcp");
  terminal.env.DISPLAY = `:${(await screen.says(/^(\d+)\n/m))[1]}`;
  const xdotool = (words) => promisify(execFile)("xdotool", words.split(" "), { env: terminal.env });
  const recorder = terminal.start("legwork record");

  async function pointAt(id) {
    const arrivals = () => portal.at("/over").filter(({ fields }) => fields.id === id).length;
    const before = arrivals();
    await eventually(`the pointer is over #${id}`, async () => {
      const place = portal.at("/where").at(-1)?.fields[id];
      if (place) await xdotool(`mousemove ${place} mousemove_relative 1 0`);
      return arrivals() > before;
    });
  }

  async function fill(id, text) {
    await pointAt(id);
    await xdotool(`click 1 type ${text}`);
  }

  await recorder.says(/Recording\./);
  if (signsIn) {
    await fill("user", "clerk");
    await fill("password", PASSWORD);
    await xdotool("key Return");
  }
  await fill(field, key);
  await pointAt("go");
  await xdotool("click 1");
  await pointAt("plan");
  await xdotool("key F2");
  await recorder.says(/extract plan/);
  recorder.child.stdin.end(`${task}\n`);
  const printed = await recorder.ends();
  await screen.stop();
  return printed;
}
