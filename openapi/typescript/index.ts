import { createClient } from "./generated/client/index.js";
import { Legwork, type Problem } from "./generated/index.js";

export * from "./generated/index.js";

/** The server refused a request. Branch on `problem.code`. */
export class LegworkError extends Error {
  override readonly name = "LegworkError";

  constructor(readonly problem: Problem) {
    super(`${problem.detail} (${problem.code})`);
  }
}

/** A client whose calls give the answer's body, and throw when the server refuses. */
export function connect(url: string, token: string): Legwork {
  const client = createClient({ baseUrl: url, auth: token, throwOnError: true });
  client.interceptors.error.use((error, response) => {
    if (response?.headers.get("content-type") === "application/problem+json") return new LegworkError(error as Problem);
    // A proxy answered in the server's place.
    return response && !response.ok ? new Error(`${url} answered ${response.status}`, { cause: error }) : error;
  });
  return new Legwork({ client });
}
