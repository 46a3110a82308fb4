// How a person who sees the page would do each task. Only the page that is asked for a demonstration loads this.
// Targets are positions, as a recorder's last resort is, so that they tell synthesis nothing.

/** @typedef {{action_type: string, target?: string, value?: string | string[]}} Action */
/** Gets the instruction's values. Gives nothing for a seed that shows only part of the task.
 * @typedef {(...values: string[]) => Action[] | false} Solution */

/** @type {(selector: string, within?: ParentNode) => any[]} */
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
/** @type {(selector: string, text: string, within?: ParentNode) => any} */
const showing = (selector, text, within) => all(selector, within).find((found) => found.textContent.trim() === text);
/** @type {(element: any) => string} */
const path = (element) =>
  element === document.body
    ? "body"
    : `${path(element.parentElement)} > :nth-child(${[...element.parentElement.children].indexOf(element) + 1})`;
/** @type {(kind: string) => (target: any, value?: string | string[]) => Action} */
const action = (kind) => (target, value) => ({
  action_type: kind,
  target: typeof target === "string" ? target : path(target),
  value,
});
const [click, type, select, scroll] = ["click", "type", "select", "scroll"].map(action);
const submit = click("#subbtn");

/** @type {(label: string) => Action} */
const tick = (label) => click(showing("#area label", label).firstElementChild);
/** @type {(selector: string, ordinal: string) => any} */
const nth = (selector, ordinal) => all(selector)[Number.parseInt(ordinal, 10) - 1];
/** @type {(sender: string) => any} */
const email = (sender) => showing(".email-sender", sender).closest(".email-thread");
/** @type {(user: string) => any[]} */
const posts = (user) => all(".media").filter((post) => showing(".username", user, post));
/** @type {(label: RegExp) => any} */
const fieldOf = (label) =>
  all("#area input").find((field) => label.test(field.closest("p, tr, .row, .field, .ui-entry").textContent));

/** @type {[RegExp, Solution]} */
const logIn = [
  /"(.*)" and the password "(.*)"/,
  (user, password) => [type("#username", user), type("#password", password), submit],
];
/** @type {[RegExp, Solution]} */
const enterText = [/"(.*)"/, (text) => [type("#tt", text), submit]];
/** @type {[RegExp, Solution]} */
const clickButton = [/"(.*)"/, (name) => [click(showing("#area button", name))]];
/** @type {[RegExp, Solution]} */
const tickBoxes = [/Select (.*) and click/, (names) => names !== "nothing" && [...names.split(", ").map(tick), submit]];
/** @type {[RegExp, Solution]} */
const searchMovies = [
  /for (.*) movies directed by (.*) from year (.*)\./,
  (genre, director, year) => [
    type(fieldOf(/Genre/), genre),
    type(fieldOf(/Director/), director),
    type(fieldOf(/Year|Date/), year),
    click(all("#area button, .final, .ui-submit")[0]),
  ],
];

/** @type {Record<string, [RegExp, Solution]>} */
const SOLUTIONS = {
  "login-user": logIn,
  "enter-text": enterText,
  "enter-password": [/"(.*)"/, (password) => [type("#password", password), type("#verify", password), submit]],
  "enter-date": [/(\d+)\/(\d+)\/(\d+)/, (month, day, year) => [type("#tt", `${year}-${month}-${day}`), submit]],
  "choose-list": [/Select (.*) from the list/, (option) => [select("#options", option), click("#area button")]],
  "click-button": clickButton,
  "click-link": [/"(.*)"/, (text) => [click(showing(".alink", text))]],
  "click-option": [/Select (.*) and click/, (name) => [tick(name), submit]],
  "click-checkboxes": tickBoxes,
  "click-tab": [/(Tab #\d)/, (tab) => [click(showing("#area a", tab))]],
  "click-dialog-2": [
    /"(.*)"/,
    (name) => [click(name === "x" ? ".ui-dialog-titlebar-close" : showing(".ui-dialog button", name))],
  ],
  "click-collapsible": [/./, () => [click(all("#area h3")[0]), submit]],
  "email-inbox-forward": [
    /by (.*) and forward that email to (.*)\./,
    (sender, to) => [
      click(email(sender)),
      click(".email-forward"),
      type(".forward-sender", to),
      click("#send-forward"),
    ],
  ],
  "email-inbox-delete": [/by (.*) and click/, (sender) => [click(all(".trash", email(sender))[0])]],
  "social-media": [
    /user (.*), click on the "(.*)"/,
    (user, command) => {
      const item = all("li", posts(user)[0]).find((found) => found.textContent.startsWith(command));
      const control = (/** @type {string} */ name) => click(all(`.${name}`, posts(user)[0])[0]);
      return item ? [control("more"), click(item)] : [control(command.toLowerCase())];
    },
  ],
  "read-table": [
    /value of (.*) into/,
    (key) => [type("#tt", showing("#tab td", key).nextElementSibling.textContent), submit],
  ],
  "copy-paste": [/./, () => [type("#answer-input", all("#to-copy")[0].value), submit]],
  "multi-orderings": searchMovies,
  "login-user-popup": [
    logIn[0],
    (...values) => all("#form input").every((field) => !field.__onfocus) && logIn[1](...values),
  ],
  "form-sequence-3": [
    /Choose (.*) from the dropdown.*"(.*)"/,
    (option, button) => [
      click(".selectric"),
      click(showing(".selectric-items li", option)),
      click(showing("#buttons button", button)),
    ],
  ],

  "choose-date-easy": [/\/0?(\d+)\//, (day) => [click("#datepicker"), click(`xpath///td/a[.="${day}"]`), submit]],
  "click-button-sequence": [/./, () => [submit, click("#subbtn2")]],
  "click-checkboxes-large": tickBoxes,
  "click-dialog": [/./, () => [click(".ui-dialog-titlebar-close")]],
  "click-scroll-list": [
    /Select (.*) from the scroll list/,
    (options) => [select("#options", options.split(", ")), click("#area button")],
  ],
  "click-test-2": [/./, () => [submit]],
  "copy-paste-2": [/the (\d)/, (place) => [type("#answer-input", nth("textarea", place).value), submit]],
  "email-inbox-important": [/by (.*) and click/, (sender) => [click(all(".star", email(sender))[0])]],
  "email-inbox-reply": [
    /by (.*) and reply to them with the text "(.*)"/,
    (sender, text) => [click(email(sender)), click(".email-reply"), type("#reply-text", text), click("#send-reply")],
  ],
  "enter-text-dynamic": enterText,
  "enter-time": [
    /(\d+):(\d+)\s(.)M/,
    (hour, minute, half) => [
      type("#tt", `${String((Number(hour) % 12) + (half === "P" ? 12 : 0)).padStart(2, "0")}:${minute}`),
      submit,
    ],
  ],
  "focus-text-2": [/the (\d)/, (place) => [click(nth("#area input", place))]],
  "form-sequence-2": [
    /the (\d).*"(.*)" into the (\d)/,
    (radio, number, box) => [click(nth("[type=radio]", radio)), type(nth("[type=text]", box), number), submit],
  ],
  "multi-layouts": searchMovies,
  "scroll-text-2": [/to the (\w+)/, (end) => [scroll("#text-area", end), submit]],
  "social-media-all": [
    /"(.*)" button on all posts by (\S+)/,
    (command, user) => [
      ...posts(user).map((post) => click(all(`.${command.toLowerCase()}`, post)[0])),
      click("#submitRow button"),
    ],
  ],
  "unicode-test": clickButton,
};

/** @type {any} */ (window).solve = (/** @type {string} */ instruction) => {
  const [values, solution] = SOLUTIONS[location.pathname.replace(/.*\/|\.html/g, "")];
  return solution(...(instruction.match(values) ?? []).slice(1));
};
