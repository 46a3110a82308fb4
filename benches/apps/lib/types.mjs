// What a file in applications/ exports.

/**
 * @typedef {Record<string, any>} Values
 * @typedef {Record<string, Record<string, any>>} State Tables of records by key, from the application's own data.
 * @typedef {[action: string, target?: string | null, value?: any]} Step The password is typed as `{{password}}`.
 *
 * @typedef {object} Task It has either `change` or `read`.
 * @property {string} name
 * @property {(values: Values) => string} sentence
 * @property {(values: Values) => Step[]} steps The demonstration, login included.
 * @property {Values} demo
 * @property {{values: Values, steps: Step[] | ((values: Values) => Step[])}[]} [otherDemos] One for each further branch.
 * @property {Values[]} cases Replayed in this order, on one instance.
 * @property {(state: State, values: Values) => unknown} [change] Does the task on a copy; false if there is no such record.
 * @property {(state: State, values: Values) => Values | null | undefined} [read] The true outputs, or a test for each.
 *
 * @typedef {object} Instance
 * @property {string} url The start page.
 * @property {string} user
 * @property {string} password
 * @property {string[]} seeded Every value of its data, none of which a workflow may hold.
 * @property {() => Promise<State>} state
 * @property {() => Promise<void>} stop
 *
 * @typedef {object} Application
 * @property {string} about
 * @property {string} language
 * @property {boolean} [isSinglePage] A script need not load it again for each row.
 * @property {(steps: Step[]) => Step[]} [tidyUp] What a script must do after a row, before it can do these steps again.
 * @property {() => Promise<void>} install
 * @property {(place: {folder: string, port: number, release?: string}) => Promise<Instance>} start
 * @property {[string, string]} [releases] Taught on the first, and replayed on both.
 * @property {(app: Instance) => Task[]} tasks
 */

export {};
