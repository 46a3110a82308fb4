// Checks that what the manual names exists. Each check gives its faults, as lines for a person.

import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { PAGES, ROOT, readPage } from "./markdown.mjs";

/** Variables that are no setting, and the file that reads each. */
const TEST_VARIABLES = {
  LEGWORK_FAULT_JOBS: "jobs/tests/queue/faults.rs",
  LEGWORK_FAULT_SEED: "jobs/tests/queue/faults.rs",
  LEGWORK_TEST_QDRANT_URL: "tests/it/stores/index.rs",
};
/** Served, but not in the OpenAPI document. */
const OTHER_ROUTES = ["POST /mcp", "GET /metrics", "GET /healthz", "GET /readyz", "GET /openapi.json", "GET /docs"];

const read = (path) => readFileSync(join(ROOT, path), "utf8");
const exists = (path) => existsSync(join(ROOT, path));
const legwork = (...args) => execFileSync(process.env.LEGWORK_BINARY, args, { env: {}, encoding: "utf8" });
const all = (text, pattern) => [...text.matchAll(pattern)].map((found) => found[1]);

const CODE = PAGES.flatMap(({ commands, samples, inline }) => [
  ...commands.map(({ code, place }) => ({ text: code.replaceAll("\\\n", " "), place })),
  ...samples,
  ...inline,
]);

const faultsOf = (pieces, check) => pieces.flatMap(({ text, place }) => check(text).map((it) => `${place}: ${it}`));

/** What `--help` says of a command, and of each below it. */
function helpOf(path) {
  const help = legwork(...path, "--help");
  const names = all(help.match(/^Commands:\n(.+\n)+/m)?.[0] ?? "", /^ {2}(\S+)/gm).filter((name) => name !== "help");
  const below = new Map(names.map((name) => [name, helpOf([...path, name])]));
  const flags = [...help.matchAll(/^ {2}(?:(-\w), | {4})(--[\w-]+)( <)?/gm)];
  return {
    below,
    takesValue: new Map(flags.flatMap(([, short, long, value]) => [short, long].map((flag) => [flag, !!value]))),
    variables: [...all(help, /\[env:\s+(\w+)/g), ...[...below.values()].flatMap(({ variables }) => variables)],
  };
}

export function unknownCommandsAndSettings() {
  const top = helpOf([]);
  const isKnown = (name) =>
    top.variables.includes(name) ||
    (name.endsWith("_") && top.variables.some((setting) => setting.startsWith(name))) ||
    (name in TEST_VARIABLES && read(TEST_VARIABLES[name]).includes(`"${name}"`));
  return faultsOf(CODE, (text) => [
    ...all(text.replace(/'[^']*'|"[^"]*"/g, "TEXT"), /(?:^|[\s(])(?<!-U )legwork (?!=)([^\n|;&<>)]*)/g).flatMap(
      (words) => unknownWords(top, words.trim().split(/\s+/)),
    ),
    ...all(text, /\b(LEGWORK_\w*)/g)
      .filter((name) => !isKnown(name))
      .map((name) => `${name} is no setting`),
  ]);
}

function unknownWords(command, [word, ...rest]) {
  if (!word || ["...", "…"].includes(word)) return [];
  if (word.startsWith("-")) {
    const [flag, value] = word.split("=");
    if (!command.takesValue.has(flag)) return [`the command has no flag ${flag}`];
    return unknownWords(command, rest.slice(command.takesValue.get(flag) && value === undefined ? 1 : 0));
  }
  if (command.below.size === 0) return unknownWords(command, rest);
  return command.below.has(word) ? unknownWords(command.below.get(word), rest) : [`there is no subcommand ${word}`];
}

export function unknownRoutes() {
  const operations = Object.entries(JSON.parse(legwork("openapi")).paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, { parameters = [] }]) => ({
      method: method.toUpperCase(),
      segments: segmentsOf(path),
      parameters: parameters.map(({ name }) => name),
    })),
  );
  const isKnown = (method, route) => {
    const [path, query] = route.split("?");
    const printed = segmentsOf(path);
    // Without /v1 it is the end of a path, whose beginning the page gives in words.
    const isWhole = printed[0] === "v1";
    const fits = (segment, word) => segment === word || (segment?.startsWith("{") && (isWhole || word.startsWith("{")));
    return operations.some(
      ({ segments, parameters, ...operation }) =>
        (!method || operation.method === method) &&
        (!isWhole || segments.length === printed.length) &&
        printed.every((word, at) => fits(segments.at(at - printed.length), word)) &&
        [...new URLSearchParams(query).keys()].every((name) => parameters.includes(name)),
    );
  };
  const named = /\b(GET|POST|PUT|PATCH|DELETE) (\/[^\s"']*)|(\/v1\/[^\s"'$][^\s"']*)/g;
  return faultsOf(CODE, (text) =>
    [...text.matchAll(named)]
      .filter(([found, method, route, bare]) => !OTHER_ROUTES.includes(found) && !isKnown(method, route ?? bare))
      .map(([found]) => `${found} is not in the OpenAPI document`),
  );
}

function segmentsOf(path) {
  return path.split("/").filter(Boolean);
}

/** Each form of command that names a thing of the checkout, and whether the thing is there. */
const TOOLS = [
  [/(?:^|\s)make ([a-z]+)/g, (target) => read("Makefile").includes(`\n${target}:`)],
  [/\bmake bench ONLY=([\w-]+)/g, (name) => exists(`benches/${name}/run`)],
  [/\bcargo install .*--path (\S+)/g, (path) => exists(join(path, "Cargo.lock"))],
  [/\bcargo test --test (\w+)/g, (name) => exists(`tests/${name}/main.rs`) || exists(`jobs/tests/${name}/main.rs`)],
  [/\bcargo test --test queue (\w+)/g, (name) => exists(`jobs/tests/queue/${name}.rs`)],
  [/^cd (\S+)/g, exists],
  [/^cp (\S+) \.env/g, (name) => exists(`docker/${name}`)],
  [/\bdocker compose exec (\w+)/g, (service) => read("docker/compose.yaml").includes(`\n  ${service}:`)],
  [/^((?:\.ci|benches|docker|jobs|openapi|src|tests)\/[\w./-]*)$/g, exists],
];

export const unknownFiles = () =>
  faultsOf(CODE, (text) =>
    TOOLS.flatMap(([form, isThere]) => all(text, form).filter((name) => !isThere(name))).map(
      (name) => `the checkout has no ${name}`,
    ),
  );

export const brokenLinks = () =>
  [...PAGES, readPage("CHANGELOG.md")].flatMap((page) =>
    faultsOf(page.links, (link) => {
      if (/^\w+:/.test(link)) return [];
      const [file, anchor] = link.split("#");
      const path = file ? join(dirname(page.path), file) : page.path;
      if (!exists(path)) return [`there is no ${path}`];
      const { anchors } = anchor ? (PAGES.find((other) => other.path === path) ?? readPage(path)) : {};
      return anchor && !anchors.includes(anchor) ? [`${path} has no heading #${anchor}`] : [];
    }),
  );
