// Loads the page, or says that the browser is too old. So it is written for any browser.

(function () {
  // Each browser had all else that the page uses by the time it had these.
  var isRecent = window.HTMLDialogElement && document.body.replaceChildren && window.CSS && CSS.supports("aspect-ratio", "1");
  if (!isRecent) {
    document.querySelector("main").hidden = true;
    document.getElementById("too-old").removeAttribute("hidden");
    return;
  }

  // A browser never asks twice for a module that did not arrive.
  function reloadOnceReachable() {
    fetch("/api/ping").then(
      function () { location.reload(); },
      function () { setTimeout(reloadOnceReachable, 1500); }
    );
  }

  var script = document.createElement("script");
  script.type = "module";
  script.src = "/static/main.js";
  script.onerror = function () { setTimeout(reloadOnceReachable, 1500); };
  document.head.appendChild(script);
})();
