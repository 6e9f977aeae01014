// Loads the page, or says that the browser is too old. So it is written for any browser.

(function () {
  // Each browser had all else that the page uses by the time it had these.
  var isRecent =
    "HTMLDialogElement" in window &&
    "replaceChildren" in document.body &&
    CSS.supports("aspect-ratio", "1");
  if (!isRecent) {
    /** @type {HTMLElement} */ (document.getElementById("connecting")).hidden = true;
    /** @type {HTMLElement} */ (document.getElementById("too-old")).hidden = false;
    return;
  }

  // A browser never asks twice for a module that did not arrive.
  function reloadOnceReachable() {
    setTimeout(function () {
      fetch("static/icon.svg").then(function () {
        location.reload();
      }, reloadOnceReachable);
    }, 1500);
  }
  addEventListener("modulemissing", reloadOnceReachable, { once: true });

  var script = document.createElement("script");
  script.type = "module";
  script.src = "static/main.js";
  script.onerror = reloadOnceReachable;
  document.head.appendChild(script);
})();
