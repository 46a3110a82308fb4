// Which of a task's values each learned parameter stands for, as a reader of the workflow's instruction would see it.

/** @typedef {import("./lib/types.mjs").Values} Values */

const SLOT = /\{\{([\w*]+)([^}]*)\}\}/;

/** @type {(text: string) => string} */
export const literal = (text) => text.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&");

/** Any of these texts as whole words, the longest first. @type {(texts: string[], flags?: string) => RegExp} */
export function wholeWords(texts, flags = "") {
  const choices = texts.toSorted((a, b) => b.length - a.length).map(literal);
  // In Japanese, any place may be a word's edge.
  const joins = "[\\p{sc=Latin}\\p{sc=Cyrillic}\\p{sc=Greek}\\p{N}]";
  return new RegExp(`(?<!${joins})(?:${choices.join("|") || "(?!)"})(?!${joins})`, `gu${flags}`);
}

/** Puts `values` in the place of `demo`'s. @type {(text: string, demo: Values, values: Values, spell?: Function) => string} */
export function substitute(text, demo, values, spell = String) {
  const keys = new Map(Object.keys(demo).map((key) => [spell(demo[key]), key]));
  keys.delete("");
  return text.replace(wholeWords([...keys.keys()]), (found) => spell(values[keys.get(found)]));
}

/** Every way to read the sentence as the instruction, each as the text of its slots. */
function* readings(instruction, sentence) {
  const slot = SLOT.exec(instruction);
  if (!slot) {
    if (instruction === sentence) yield {};
    return;
  }
  if (!sentence.startsWith(instruction.slice(0, slot.index))) return;
  const [whole, name, format] = slot;
  for (let end = slot.index + 1; end <= sentence.length; end++) {
    const own = name === "*" || format === "|count" ? {} : { [name]: sentence.slice(slot.index, end) };
    for (const rest of readings(instruction.slice(slot.index + whole.length), sentence.slice(end)))
      yield { ...rest, ...own };
  }
}

const texts = (value) => (typeof value === "object" ? Object.values(value ?? {}).flatMap(texts) : [String(value)]);
const shows = (text, value) => texts(value).every((part) => wholeWords([part]).test(text));

/** The parameter that the login's user name is typed from. */
function userParameter(workflow, steps, user) {
  const at = steps.filter(([action]) => action === "type").findIndex(([, , value]) => value === user);
  return SLOT.exec(workflow.actions.filter((action) => action.action_type === "type")[at]?.value ?? "")?.[1];
}

/**
 * Throws if the workflow cannot be called with the task's values and the user name alone.
 * @type {(workflow: any, task: import("./lib/types.mjs").Task, user: string) => (values: Values) => Values}
 */
export function parametersOf(workflow, task, user) {
  const { demo } = task;
  const keys = Object.keys(demo);
  const keyOf = (text) =>
    keys.find((key) => (typeof demo[key] === "object" ? shows(text, demo[key]) : String(demo[key]) === text));
  const fit = (reading) => Object.values(reading).filter(keyOf).length;
  const [slots = {}] = [...readings(workflow.instruction ?? "", task.sentence(demo))].sort((a, b) => fit(b) - fit(a));

  const varies = (key) => task.cases.some((values) => texts(values[key]).join() !== texts(demo[key]).join());
  const fixed = keys.filter(
    (key) =>
      shows(task.sentence(demo), demo[key]) &&
      varies(key) &&
      !Object.values(slots).some((text) => shows(text, demo[key])),
  );
  if (fixed.length > 0) throw new Error(`no parameter for ${fixed.join(", ")}: ${workflow.instruction}`);

  const login = userParameter(workflow, task.steps(demo), user);
  const unknown = workflow.parameters
    .filter((one) => one.required && !one.secret_name && !(one.name in slots) && one.name !== login)
    .map(({ name }) => name);
  if (unknown.length > 0) throw new Error(`the task does not give ${unknown.join(", ")}: ${workflow.instruction}`);

  const given = (text, values) => (keyOf(text) ? values[keyOf(text)] : substitute(text, demo, values));
  return (values) => ({
    ...(login && { [login]: user }),
    ...Object.fromEntries(Object.entries(slots).map(([name, text]) => [name, given(text, values)])),
  });
}

/** Those of the values that any field of the workflow holds. @type {(workflow: object, values: unknown[]) => string[]} */
export function leaksOf(workflow, values) {
  const held = texts(workflow).join("\n");
  return [...new Set(texts(values))].filter((value) => value.length > 3 && wholeWords([value], "i").test(held));
}
