// What the Python side calls. It is joined after the other files, inside one function.

const LOADING_POLLS = 250; // Of 10 ms each, which take longer on a busy machine. Some pages never finish loading.

let last = { html: null, scrollers: [], texts: [], reveals: -1, found: null };
const reading = { candidates: [], canScroll: false, polls: 0 };

const showsChallenge = () => reading.candidates.length && applyRules(reading.candidates).signs.includes("challenge");

// Lets the page load, and then scrolls it.
async function move(request) {
  const { candidates, move, hasProgressed } = parseJson(request);
  const isLoading = () => document.readyState !== "complete" && canStillChange();
  while (isLoading() && (reading.polls += 1) < LOADING_POLLS) await pause(10);
  if (hasProgressed) extendCourses();
  reading.candidates = candidates;
  reading.canScroll = move === "sweep" && (await sweep(last.scrollers));
  if (move === "end" && canStillChange() && !isTooLarge()) jumpToEnd();
  return toJson(performance.timeOrigin);
}

// Counting is quick where capturing is not. `flatten` counts again, with what shadow roots hold.
const isTooLarge = () => document.getElementsByTagName("*").length > MAX_ELEMENTS;

function read(request) {
  const { candidates, mayRepeat } = parseJson(request);
  if (isTooLarge()) return toJson({ isTooLarge: true });
  const state = { ...readiness(), document: performance.timeOrigin, canScroll: reading.canScroll, isLive: canStillChange() };
  reading.canScroll = false;
  const captured = mayRepeat && last.reveals === watch.reveals ? { html: null, isTooLarge: false } : unheard(() => capture(candidates));
  return toJson({ ...last.found, ...state, ...captured, title: document.title.toWellFormed() });
}

// The HTML is null where it is the same as the last time.
function capture(candidates) {
  finishAnimations();
  const { parts, chrome, folds, walls, ...found } = applyRules(candidates);
  const rules = { parts, chrome, folds, walls };
  const { html, scrollers, texts, hiders, closed, isTooLarge } = flatten(rules);
  const isNew = html !== last.html;
  last = { html, scrollers, texts, closed, rules, found, reveals: watch.reveals };
  watch.hiders = hiders;
  return { html: isNew && !isTooLarge ? html.toWellFormed() : null, isTooLarge };
}

function readFrame() {
  finishAnimations();
  const { html, isTooLarge } = flatten({ parts: new Map(), chrome: new Set(), folds: new Set() });
  return isTooLarge ? null : html.toWellFormed();
}

Object.defineProperty(window, "__auditor", {
  value: {
    ...{ move, runClock, guard, read, readFrame, readImages, requestImageAgain, numberOf, pointAt, reveal },
    ...{ pressOn, lookAtPost, findUnreadable, findUnreached, tryCopyButtons, putMarksOn, takeMarksOff, readColours },
  },
});
