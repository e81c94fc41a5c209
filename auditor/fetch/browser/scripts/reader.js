// What the Python side calls. It is joined after the other files, inside one function.

const CRAWL_PAUSE = 350; // Milliseconds at each screen. Lazy loaders wait up to 300 for the scrolling to pause.

let last = { html: null, scrollers: [] };

// `move` is what to do before reading, and `wait` how long to wait after it, in seconds.
async function read(request) {
  const { candidates, move, wait, hasProgressed } = parseJson(request);
  // Counting is quick where reading is not. `flatten` counts again, with what shadow roots hold.
  if (document.getElementsByTagName("*").length > MAX_ELEMENTS) return toJson({ isTooLarge: true });
  if (hasProgressed) extendCourses();
  if (move === "restart") courses.clear();
  if (move === "end") await jumpToEnd();
  const canScroll = /sweep|crawl/.test(move) ? await sweep(last.scrollers, move === "crawl" ? CRAWL_PAUSE : 0) : true;
  // On the page's own clock, so that its timers have fired first however busy the machine is.
  if (wait && canStillChange() && !(canScroll && /sweep|crawl/.test(move))) await pause(wait * 1000);

  const timing = ages();
  finishAnimations();
  const { parts, chrome, folds, ...found } = applyRules(candidates);
  const { html, scrollers, isTooLarge } = flatten({ parts, chrome, folds });
  const isNew = html !== last.html;
  last = { html, scrollers };
  const reading = {
    ...found,
    ...timing,
    ...readiness(),
    html: isNew && !isTooLarge ? html.toWellFormed() : null,
    title: document.title.toWellFormed(),
    isTooLarge,
    canScroll,
    isLive: canStillChange(),
  };
  return toJson(reading);
}

function readFrame() {
  finishAnimations();
  const { html, isTooLarge } = flatten({ parts: new Map(), chrome: new Set(), folds: findFolds([]) });
  return isTooLarge ? null : html.toWellFormed();
}

Object.defineProperty(window, "__auditor", {
  value: { read, readFrame, readImages, requestImageAgain, numberOf, pointAt, reveal },
});
