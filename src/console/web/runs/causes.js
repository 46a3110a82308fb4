// What an error's code means, for someone who has not read the manual.

import { label } from "../lib/format.js";

/** @type {Record<string, string>} */
const CAUSES = {
  ambiguous_element: "More than one element fits",
  blocked_by_overlay: "Something covers the page",
  caller_timeout: "Nobody acted in time",
  echo_missing: "The page shows another record",
  element_not_found: "An element is no longer there",
  element_wanted: "Show the element",
  evidence_erased: "The run's values are erased",
  interrupted: "The run lost its browser or its worker",
  invalid_row: "The row's values cannot be used",
  login_paused: "The portal refused this login before",
  login_refused: "The portal refused the login",
  may_have_written: "It may have gone through",
  no_answer: "The portal did not answer",
  no_effect: "A step did not do what it did when it was taught",
  no_model: "No workflow fits, and no model is set up",
  page_error: "The portal showed an error",
  request_failed: "The portal answered with an error",
  run_timeout: "The run took too long",
  secret_missing: "A password or a code is missing",
  session_expired: "The portal asked to sign in again",
  unknown_answer: "The portal gave an answer that was never taught",
  write_blocked: "A change was held back, as it was not the one that was taught",
  write_refused: "The portal refused the change",
};

/** @type {(code: string) => string} */
export const causeOf = (code) => CAUSES[code] ?? label(code);
