/**
 * Lets a figure fill the screen. iPhones have no Fullscreen API, so a class does the work, and
 * the API only removes the browser's own frame where it can.
 * @param {HTMLElement} figure
 * @param {import("./scrubber.js").Scrubber | undefined} scrubber
 */
export function setUpFullScreen(figure, scrubber) {
  const frame = /** @type {HTMLElement} */ (figure.querySelector(".frame"));
  const button = /** @type {HTMLElement} */ (figure.querySelector('[data-action="full"]'));
  const isFull = () => figure.classList.contains("full");

  /** @param {boolean} full */
  function set(full) {
    // The figure keeps its room in the text, so the page is where it was on return.
    figure.style.height = full ? `${figure.getBoundingClientRect().height}px` : "";
    figure.classList.toggle("full", full);
    button.ariaLabel = button.title = full ? "Leave full screen" : "Full screen";
    (full ? frame : button).focus({ preventScroll: true });
    if (full) frame.requestFullscreen?.().catch(() => {});
    else if (document.fullscreenElement) document.exitFullscreen();
  }

  button.onclick = () => set(!isFull());
  frame.onfullscreenchange = () => !document.fullscreenElement && isFull() && set(false);
  frame.addEventListener("keydown", (event) => {
    if (!isFull() || event.defaultPrevented) return;
    if (event.key === "Escape") return set(false);
    if (/** @type {Element} */ (event.target).matches("input, select")) return;
    // A presenter's clicker sends Page Up and Page Down.
    const steps = { ArrowLeft: -1, PageUp: -1, ArrowRight: 1, PageDown: 1 }[event.key];
    if (steps) scrubber ? scrubber.nudge(steps) : nudgeSlider(frame, steps);
    else if (event.key === " " && event.target === frame) scrubber?.toggle();
    else return;
    event.preventDefault();
  });
}

/** @type {(frame: HTMLElement, steps: number) => void} */
function nudgeSlider(frame, steps) {
  const slider = /** @type {HTMLInputElement | null} */ (frame.querySelector("[type=range]"));
  slider?.stepUp(steps);
  slider?.dispatchEvent(new Event("input", { bubbles: true }));
}
