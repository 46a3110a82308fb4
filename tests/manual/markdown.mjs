// The manual as it is printed: its pages, and their commands, inline code, links and anchors.

import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

const FENCE = /^( *)```(\S*).*\n([\s\S]*?)^ *```$/gm;
const CODE_SPAN = /(`+)(.+?)\1/gs;
const SHELLS = ["sh", "bash", "shell", "console"];
/** A block in any other language is something to run. */
const DATA = ["", "json", "text"];

export const PAGES = ["README.md", ...readdirSync(join(ROOT, "docs")).map((name) => `docs/${name}`)]
  .filter((path) => path.endsWith(".md"))
  .map(readPage);

export function readPage(path) {
  const text = readFileSync(join(ROOT, path), "utf8");
  const lineAt = (index) => text.slice(0, index).split("\n").length;
  const blocks = [...text.matchAll(FENCE)].map(({ 1: indent, 2: language, 3: body, index }) => ({
    language,
    text: body.replace(new RegExp(`^${indent}`, "gm"), ""),
    line: lineAt(index) + 1,
  }));
  // Blanking keeps the offsets, and so the line numbers.
  const blank = (found) => found.replace(/[^\n]/g, " ");
  const prose = text.replace(FENCE, blank);
  const find = (source, pattern) =>
    [...source.matchAll(pattern)].map((found) => ({
      text: found.at(-1).replace(/\s+/g, " "),
      place: `${path}:${lineAt(found.index)}`,
    }));
  return {
    path,
    commands: blocks.filter(({ language }) => !DATA.includes(language)).flatMap((block) => commandsOf(path, block)),
    samples: blocks
      .filter(({ language }) => DATA.includes(language))
      .map(({ text, line }) => ({ text, place: `${path}:${line}` })),
    inline: find(prose, CODE_SPAN),
    links: find(prose.replace(CODE_SPAN, blank), /(?:\]\(|^\[[^\]\n]+\]: +)([^)\s]+)/gm),
    anchors: anchorsOf(prose),
  };
}

/** A shell block gives one for each statement, and any other block is one. */
function commandsOf(page, block) {
  const command = (text, offset) => ({
    block,
    text,
    code: text.replace(/(^|\s+)# .*$/gm, ""),
    place: `${page}:${block.line + offset}`,
    isShell: SHELLS.includes(block.language),
    printedOutput: [],
    isDone: false,
  });
  if (!SHELLS.includes(block.language)) return [command(block.text, 0)];
  const commands = [];
  let lines = [];
  for (const [offset, line] of block.text.trimEnd().split("\n").entries()) {
    if (lines.length === 0 && block.language === "console" && !line.startsWith("$ ")) {
      commands.at(-1).printedOutput.push(line);
    } else if (lines.length > 0 || !/^\s*(#|$)/.test(line)) {
      lines.push(line.replace(/^\$ /, ""));
      if (line.endsWith("\\") || !isValidShell(lines.join("\n"))) continue;
      commands.push(command(lines.join("\n"), offset + 1 - lines.length));
      lines = [];
    }
  }
  if (lines.length > 0) throw new Error(`${page}:${block.line}: bash cannot parse\n${lines.join("\n")}`);
  return commands;
}

function isValidShell(script) {
  return spawnSync("bash", ["-n"], { input: script }).status === 0;
}

/** As GitHub makes them. */
function anchorsOf(prose) {
  const anchors = [];
  for (const [, heading] of prose.matchAll(/^#+ (.*)$/gm)) {
    const words = heading.replace(/\]\(.*?\)/g, "").toLowerCase();
    const slug = words.replace(/[^\p{L}\p{N} _-]/gu, "").replaceAll(" ", "-");
    let anchor = slug;
    for (let count = 1; anchors.includes(anchor); count++) anchor = `${slug}-${count}`;
    anchors.push(anchor);
  }
  return anchors;
}
