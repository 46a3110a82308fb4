// Charts: success over time, and heals by step.

import { get, WORKFLOWS } from "../lib/api.js";
import { h, styled } from "../lib/dom.js";
import { count, slotted } from "../lib/format.js";
import { card, empty, figures } from "../ui/parts.js";

const DAY = 86_400_000;
const FEWEST_DAYS = 14;
const dayName = new Intl.DateTimeFormat("en", { month: "short", day: "numeric", timeZone: "UTC" });

/** @type {(names: Record<string, string>) => Child} */
const legend = (names) => Object.entries(names).map(([tone, name]) => h("span", "legend", h("span", tone), name));

/** @param {Workflow} workflow */
export async function insightsTab(workflow) {
  /** @type {Stats} */
  const stats = await get(`${WORKFLOWS}/${workflow.id}/stats`);
  // Rounded down, so that a failure never reads as 100%.
  const rate = typeof stats.success_rate !== "number" ? "–" : `${Math.floor(stats.success_rate * 1000) / 10}%`;
  const days = stats.days.length
    ? dayChart(stats.days)
    : empty("No uses in the last 90 days", "Each day's runs appear here.");
  const steps = stats.steps.length
    ? stepChart(stats.steps)
    : empty("No step has needed repair", "When the portal changes, this shows which steps healed and which refused.");
  return [
    figures([
      ["Uses", stats.use_count],
      ["Success rate", rate],
      ["Failures", stats.failure_count],
      ["People", stats.unique_users],
    ]),
    card("Success over time", days, {
      about: "Runs a day, in UTC.",
      buttons: legend({ good: "Succeeded", bad: "Failed", idle: "Not known" }),
    }),
    card("Heals by step", steps, {
      about: "A heal finds a changed element again. A refusal stops rather than guess.",
      buttons: legend({ info: "Healed", bad: "Refused" }),
    }),
  ];
}

/** @param {Stats["days"]} days */
function dayChart(days) {
  const byDay = new Map(days.map((day) => [Date.parse(day.day), day]));
  const last = Math.max(Math.floor(Date.now() / DAY) * DAY, ...byDay.keys());
  const first = Math.min(last - (FEWEST_DAYS - 1) * DAY, ...byDay.keys());
  const top = Math.ceil(Math.max(1, ...days.map((day) => day.use_count)) / 2) * 2;
  const bars = Array.from({ length: (last - first) / DAY + 1 }, (_, index) => {
    const time = first + index * DAY;
    const { use_count = 0, success_count = 0, failure_count = 0 } = byDay.get(time) ?? {};
    const shares = Object.entries({
      idle: use_count - success_count - failure_count,
      bad: failure_count,
      good: success_count,
    });
    const title = `${dayName.format(time)}: ${success_count} succeeded, ${failure_count} failed`;
    return h(
      "div",
      { role: "img", title },
      shares.map(([tone, runs]) => styled(h("span", tone), { height: `${(100 * runs) / top}%` })),
    );
  });
  const scale = h(
    "div",
    "scale",
    [top, top / 2, 0].map((runs) => h("span", {}, runs)),
  );
  const dates = h(
    "div",
    "dates",
    [first, (first + last) / 2, last].map((time) => h("span", {}, dayName.format(time))),
  );
  return h("div", "day-chart", scale, h("div", "bars", bars), dates);
}

/** @param {Stats["steps"]} steps */
function stepChart(steps) {
  const most = Math.max(1, ...steps.map((step) => step.heals + step.refusals));
  const lines = steps.map(({ step, description, heals, refusals }) => {
    const shares = Object.entries({ info: heals, bad: refusals });
    const bar = h(
      "div",
      "meter",
      shares.map(([tone, runs]) => styled(h("span", tone), { width: `${(100 * runs) / most}%` })),
    );
    return h(
      "li",
      {},
      h("span", {}, `${step}. `, slotted(description)),
      bar,
      h("small", {}, `${count(heals, "heal")}, ${count(refusals, "refusal")}`),
    );
  });
  return h("ul", "step-chart", lines);
}
