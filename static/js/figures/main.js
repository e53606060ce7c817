/** A chapter's entry point. */
import { Figure } from "./kit/figure.js";
import { setUpPicker } from "./kit/picker.js";
import { linkTerms } from "./kit/terms.js";

const elements = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".figure"));
linkTerms([...elements].map((element) => new Figure(element)));
setUpPicker(/** @type {HTMLDialogElement} */ (document.querySelector(".picker")));
