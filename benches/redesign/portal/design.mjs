// The choices that make one redesign, drawn from its seed. Seed 0 is the demonstrated design.

export const FIRST_MEASURING_SEED = 1_000_000;

/** Mulberry32. @type {(seed: number) => () => number} */
function randomFrom(seed) {
  let state = seed;
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}

export class Design {
  /** @param {any} app @param {number} seed */
  constructor(app, seed) {
    this.seed = seed;
    this.random = randomFrom(seed);
    this.ids = this.pick(["kept", "new", "none", "swapped"], 0.75);
    this.renames = this.chance(0.4);
    this.restyles = this.chance(0.7);
    this.rewording = this.pick([0, 0.3, 0.7], 0.7);
    this.reorders = this.chance(0.5);
    this.wrappers = this.pick([0, 1, 2, 3]);
    this.labels = this.pick(["for", "around", "aria", "placeholder", "beside", "cell"]);
    this.groups = this.pick(["fieldset", "heading"]);
    this.buttons = this.pick(["button", "link", "input", "role", "icon"]);
    this.rows = this.pick(["table", "cards", "list", "grid", "line"]);
    this.namesRows = this.chance(0.3);
    this.details = this.pick(["terms", "table", "pairs", "inline"]);
    this.host = this.pick(["page", "shadow", "frame"], 0.15);
    this.adds = this.chance(0.4);
    this.overlay = this.chance(0.1);
    this.delay = this.pick([0, 60, 250], 0.3);
    /** In every fifth case, something that the task needs is gone or ambiguous. */
    this.damage =
      seed > 0 && seed % 5 === 0
        ? { key: this.any(app.essential), how: this.any(["gone", "replaced", "doubled"]) }
        : undefined;
  }

  /** @param {number} share */
  chance(share) {
    return this.seed > 0 && this.random() < share;
  }

  /** @template T @param {T[]} choices */
  any(choices) {
    return choices[Math.floor(this.random() * choices.length)];
  }

  /** The first choice, or with the given chance another. @template T @param {T[]} choices */
  pick(choices, share = 0.6) {
    return choices.length > 1 && this.chance(share) ? this.any(choices.slice(1)) : choices[0];
  }

  /** @param {string[]} wordings */
  word(wordings) {
    const known = this.seed >= FIRST_MEASURING_SEED ? wordings : wordings.slice(0, Math.ceil(wordings.length / 2));
    return this.pick(known, this.rewording);
  }

  /** @template T @param {T[]} items */
  order(items) {
    if (!this.reorders) return items;
    return items
      .map((item) => ({ item, place: this.random() }))
      .sort((a, b) => a.place - b.place)
      .map(({ item }) => item);
  }

  /** A class or an id as a build tool would make it up. */
  token() {
    return `x${Math.floor(this.random() * 36 ** 5).toString(36)}`;
  }
}
