/** Starts the page's live view. Other features import `liveView` from here. */
import { ignoreSecondClicks } from "../single-click.js";
import { LiveView } from "./live-view.js";
import { part } from "./parts.js";

/** @type {HTMLElement & {liveView?: LiveView}} */
const root = part(document, "root");

// On the front page this has already run as part of front.js, when another script imports it.
if (!root.liveView) {
  root.liveView = new LiveView(root);
  ignoreSecondClicks();
}

export const liveView = root.liveView;
