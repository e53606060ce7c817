/** Requests for the server's workers. Each names its tab, and backs off while the server is busy. */
import { siteUrl } from "../site.js";
import { UserError } from "../user-error.js";

/**
 * @typedef {object} RequestOptions
 * @property {AbortSignal} [signal]
 * @property {(seconds: number) => void} [onBusy] called before each wait, with its length
 */

export const REFUSED_SETTINGS =
  "The method cannot run with these settings. Change one, or press Reset.";
const MAX_RETRIES = 8;
/** The server shares its workers fairly between tabs. */
const TAB = { "X-Tab": crypto.getRandomValues(new Uint32Array(2)).join("-") };

/**
 * Post, and ask again less and less often while the server is busy. A refusal throws a `UserError`.
 * @param {string} path
 * @param {Record<string, unknown>} query null and undefined are left out
 * @param {Blob | undefined} body
 * @param {RequestOptions} [patience]
 */
export async function post(path, query, body, { signal, onBusy } = {}) {
  const url = siteUrl(path);
  for (const [name, value] of Object.entries(query)) {
    if (value === null || value === undefined) continue;
    url.searchParams.set(name, typeof value === "string" ? value : JSON.stringify(value));
  }
  for (let retries = 0; ; retries++) {
    const response = await fetch(url, { method: "POST", body, headers: TAB, signal });
    if (response.ok) return response;
    const error = await responseError(response);
    if (response.status !== 503 || retries === MAX_RETRIES) throw error;
    // Jitter, so that clients that were refused together do not retry together.
    const least = (Number(response.headers.get("Retry-After")) || 1) + retries;
    const seconds = least * (1 + Math.random() / 2);
    onBusy?.(seconds);
    await new Promise((resume) => setTimeout(resume, 1000 * seconds));
  }
}

/** @param {Response} response one that is not ok. A proxy's may not be JSON. */
export async function responseError(response) {
  const { detail } = await response.json().catch(() => ({}));
  const message = detail ?? `The server answered ${response.status}. Try again shortly.`;
  return new UserError(message, response.status >= 500 ? "retry-source" : undefined);
}

/**
 * What to tell the reader. Anything but a refusal comes from the connection, even halfway through.
 * @param {unknown} error
 */
export function errorMessage(error) {
  if (error instanceof UserError) return error.message;
  console.warn(error);
  return connectionError().message;
}

export function connectionError() {
  const message = "The server could not be reached. Check the connection and try again.";
  return new UserError(message, "retry-source");
}
