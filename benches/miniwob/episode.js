// Added to each task's page: starts the seeded episode, and tells the server its instruction and its reward.

/** @type {any} */
const page = window;
const query = new URLSearchParams(location.search);

/** Synchronous, so that the report is in before the browser closes. @type {(facts: object) => void} */
function report(facts) {
  const request = new XMLHttpRequest();
  request.open("GET", `/report${location.search}&facts=${encodeURIComponent(JSON.stringify(facts))}`, false);
  request.send();
}

addEventListener("load", () => {
  const { core } = page;
  page.Math.seedrandom(Number(query.get("seed")));
  core.EPISODE_MAX_TIME = 600000;
  core.startEpisodeReal();
  const endEpisode = core.endEpisode;
  core.endEpisode = (/** @type {unknown[]} */ ...outcome) => {
    endEpisode(...outcome);
    report({ reward: page.WOB_RAW_REWARD_GLOBAL });
  };
  const instruction = core.getUtterance();
  report({ instruction, solution: page.solve?.(instruction) });
});
