// Runs before the page's own scripts, and notes what could still change the text.

const nativeTimeout = setTimeout.bind(window);
const pause = (milliseconds) => new Promise((resolve) => nativeTimeout(resolve, milliseconds));

const watch = { hasRunScript: false, changes: 0, closedRoots: new WeakMap() };

const isRunnable = (script) => !script.type || /script|module/i.test(script.type);

const observer = new MutationObserver((records) => {
  watch.changes += 1;
  if (watch.hasRunScript) return;
  // Seen as it is added, because a script may remove its own element.
  for (const record of records) {
    for (const node of record.addedNodes) {
      if (node.localName === "script" && isRunnable(node)) watch.hasRunScript = true;
    }
  }
});
const EVERYTHING = { subtree: true, childList: true, characterData: true, attributes: true };
observer.observe(document, EVERYTHING);

// A reader sees what a closed shadow root holds, and afterwards no script can ask for it.
const attachShadow = Element.prototype.attachShadow;
Element.prototype.attachShadow = function (options) {
  const root = attachShadow.call(this, options);
  watch.closedRoots.set(this, root);
  observer.observe(root, EVERYTHING);
  return root;
};

function canStillChange() {
  const movers = "meta[http-equiv=refresh i], iframe[src], frame[src], [onload], [onerror], [onscroll]";
  return watch.hasRunScript || document.querySelector(movers) !== null;
}

function readiness() {
  const isAwaited = (link) => !link.sheet && !link.disabled && matchMedia(link.media || "all").matches;
  const styles = document.querySelectorAll("link[rel=stylesheet i][href]");
  return {
    parsing: document.readyState === "loading",
    unstyled: document.readyState !== "complete" && [...styles].some(isAwaited),
  };
}

// Seconds since the document was parsed, and since it loaded (0 if it has not).
function ages() {
  const timing = performance.getEntriesByType("navigation")[0] ?? {};
  const since = (moment) => (moment ? (performance.now() - moment) / 1000 : 0);
  return { age: since(timing.domInteractive), sinceLoad: since(timing.loadEventEnd) };
}
