/** The Share button: a link that opens the page as it is set now. */
import { currentUrl } from "../url.js";

const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/;

/**
 * @param {import("./notices.js").Notices} notices
 * @param {boolean} isSample whether the picture on show is one that a link can name
 */
export async function share(notices, isSample) {
  const url = currentUrl().replace(/#.*/, "");
  const limits = [
    isSample ? "" : "It holds your settings, but not your picture.",
    LOOPBACK.test(location.hostname) ? "It works only on this computer." : "",
  ].join(" ");
  try {
    if (navigator.share && matchMedia("(pointer: coarse)").matches) {
      await navigator.share({ title: document.title, url });
      notices.announce(isSample ? "" : `Link shared. ${limits}`);
    } else {
      await navigator.clipboard.writeText(url);
      notices.announce(`Link copied. ${limits}`);
    }
  } catch (error) {
    // Unless the reader cancelled, this is plain HTTP, where browsers allow neither way.
    if (/** @type {Error} */ (error).name === "AbortError") return;
    notices.report({ message: `Copy this link: ${url} ${limits}` });
  }
}
