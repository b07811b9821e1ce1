// Tells a browser that cannot run the game so. It is a file of its own, in old syntax, because such
// a browser could not even read the rest.
(function () {
  var status = /** @type {HTMLElement} */ (document.getElementById("status"));
  var isRecent =
    typeof WebAssembly === "object" &&
    typeof BroadcastChannel === "function" &&
    typeof AbortSignal === "function" &&
    typeof AbortSignal.timeout === "function";
  if (!isRecent) {
    status.className = "problem";
    status.textContent =
      "This browser is too old for Carom, or has WebAssembly turned off. Open the link in " +
      "Chrome, Edge, Firefox or Safari from 2023 or later.";
  }
})();
