// Loads the page, or says that the browser is too old. So it is written for any browser.

(function () {
  // Each browser had all else that the site uses by the time it had these.
  var isRecent =
    "HTMLDialogElement" in window &&
    "DecompressionStream" in window &&
    "OffscreenCanvas" in window &&
    "WebAssembly" in window &&
    "Tag" in WebAssembly;
  if (!isRecent) {
    var notes = document.querySelectorAll(".too-old");
    for (var index = 0; index < notes.length; index++) notes[index].removeAttribute("hidden");
    return;
  }

  var script = document.createElement("script");
  script.type = "module";
  script.src = new URL("site/site.js", /** @type {any} */ (document.currentScript).src).href;
  document.head.appendChild(script);
})();
