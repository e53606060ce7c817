/** The one writer of the page's URL, which holds the settings of every view and figure. */

// Safari refuses more than about three changes of URL a second.
const THROTTLE_MS = 400;

/** @type {Set<(query: URLSearchParams) => void>} */
const pending = new Set();

/** @param {URL} url */
export const readable = (url) => url.href.replace(/%2C|%5B|%5D/g, decodeURIComponent);

/** @param {(query: URLSearchParams) => void} write sets or deletes its own keys, and no others */
export function updateUrl(write) {
  if (!pending.size) setTimeout(flush, THROTTLE_MS);
  pending.add(write);
}

/** The page's address, with every change so far. */
export function currentUrl() {
  flush();
  return location.href;
}

function flush() {
  const url = new URL(location.href);
  for (const write of pending) write(url.searchParams);
  pending.clear();
  history.replaceState(history.state, "", readable(url));
}
