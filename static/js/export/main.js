/** Gives the live view its menu. */
import { liveView } from "../live/main.js";
import { UserError } from "../user-error.js";
import { Menu } from "./menu.js";

let pausedByMenu = false;

// A moving picture holds still while the menu is open, so that the reader gets the frame they see.
const menu = new Menu(
  liveView.actions,
  () => {
    if (!liveView.hasResult) throw new UserError("This picture has no regions to save yet.");
    return liveView.capture();
  },
  (open) => {
    if (pausedByMenu && !open) liveView.resume();
    pausedByMenu = open && (pausedByMenu || liveView.playing);
    if (pausedByMenu) liveView.pause();
  },
);

// Once a file is asked for it stays paused, so that the next file is of the same frame.
menu.addEventListener("chosen", () => {
  pausedByMenu = false;
});

function update() {
  menu.button.toggleAttribute("disabled", !liveView.hasResult);
  if (liveView.hasResult) menu.refresh();
}

for (const type of ["picture", "paint"]) liveView.addEventListener(type, update);
update();
