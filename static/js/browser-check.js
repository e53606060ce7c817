// @ts-nocheck: to the type checker, every browser has all of these.
// Not a module, and in old syntax, so that it runs in a browser that can run nothing else here.
document.getElementById("old-browser").hidden = Boolean(
  window.OffscreenCanvas &&
    window.CompressionStream &&
    Array.prototype.toSorted &&
    HTMLVideoElement.prototype.requestVideoFrameCallback &&
    CSS.supports("color", "color-mix(in srgb, red, blue)"),
);
