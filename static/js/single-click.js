/**
 * A button marked `data-single-click` scrolls the page or changes its own meaning. The second click
 * of a double-click would then land on something that the reader never meant, so it is dropped.
 */
export function ignoreSecondClicks() {
  let marked = false;
  /** @param {MouseEvent} event */
  const filter = (event) => {
    if (event.detail <= 1) {
      marked = Boolean(/** @type {Element} */ (event.target).closest("[data-single-click]"));
    } else if (marked) {
      event.preventDefault();
      event.stopPropagation();
    }
  };
  for (const type of /** @type {const} */ (["mousedown", "click", "dblclick"])) {
    addEventListener(type, filter, { capture: true });
  }
}
