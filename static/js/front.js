/** The front page's entry point. The server joins it with all that it imports into one file. */
import "./live/main.js";
import "./export/main.js";
import "./cutout/main.js";
import "./compare/main.js";
