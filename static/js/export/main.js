/** Gives the live view its menu. */
import { liveView } from "../live/main.js";
import { Menu } from "./menu.js";

let pausedByMenu = false;

// A moving picture holds still while the menu is open, so that the reader gets the frame they see.
const menu = new Menu(
  liveView.actions,
  () => liveView.capture(),
  (open) => {
    if (pausedByMenu && !open) liveView.resume();
    pausedByMenu = open && (pausedByMenu || liveView.playing);
    if (pausedByMenu) liveView.pause();
  },
);
liveView.addEventListener("paint", () => menu.refresh());
