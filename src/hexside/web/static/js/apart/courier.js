// Carries an action over a poor line. However often it is sent, the server plays it once.

import { Failure, request } from "../api.js";

const WAITS_MS = [300, 700, 1500, 3000, 5000, 5000];
/** No answer, a limit of rate, or a server that is restarting behind a proxy. */
const PASSING = [0, 429, 502, 503, 504];

/** @type {import("../api.js").Courier} */
export async function deliver(path, token, body) {
  const send = request.bind(null, path, token, body, { "Idempotency-Key": newKey() });
  for (const wait of WAITS_MS) {
    try {
      return await send();
    } catch (error) {
      // A 200 fails if the line drops in the middle of its answer.
      if (!(error instanceof Failure && [200, ...PASSING].includes(error.status))) throw error;
      const pause = Math.max(wait, 1000 * error.wait);
      await new Promise((resume) => setTimeout(resume, pause));
    }
  }
  return send();
}

/** `crypto.randomUUID` is missing on plain http. */
function newKey() {
  return [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(36)).join("-");
}
