/** Whether learning had to judge if the step's requests save something or only ask. @type {(action: Action) => boolean} */
export const posts = ({ expect, only_if }) =>
  only_if !== "signed_out" && Boolean(expect?.witness?.requests?.some(({ method }) => method !== "GET"));

/** Every action, with what its value is; empty for one that takes none. @type {Record<string, string>} */
export const ACTION_VALUES = {
  click: "",
  type: "The text",
  select: "The option's label",
  check: "",
  uncheck: "",
  press: "A key, such as Enter",
  extract: "A name for what is read",
  assert: "The text that must show",
  wait: "The text to wait for",
  navigate: "A URL",
  back: "",
  scroll: "up, down, top or bottom",
  hover: "",
  double_click: "",
  right_click: "",
  drag: "The element to drop on",
  upload: "A file's id",
  dialog: "accept, dismiss, or an answer",
  switch_tab: "The tab's number, from 0",
  finish: "The answer, if any",
};
