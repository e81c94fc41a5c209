// What the Python side calls. It is joined after the other files, inside one function.

const CRAWL_PAUSE = 350; // Milliseconds at each screen. Lazy loaders wait up to 300 for the scrolling to pause.

let last = { html: null, scrollers: [], texts: [], reveals: -1, found: null };

// `move` says how to scroll before the capture, and `wait` how many seconds to wait after that.
async function read(request) {
  const { candidates, move, wait, near, mayRepeat, hasProgressed } = parseJson(request);
  if (hasProgressed) extendCourses();
  const canScroll = await prepare(move, wait, near);
  // Counting is quick where capturing is not. `flatten` counts again, with what shadow roots hold.
  if (document.getElementsByTagName("*").length > MAX_ELEMENTS) return toJson({ isTooLarge: true });
  const state = { ...ages(), canScroll, isAtEnd: isAtEnd(), isLive: canStillChange(), mayRecycle: watch.mayRecycle };
  const isRepeat = mayRepeat && last.reveals === watch.reveals;
  const { html, isTooLarge } = isRepeat ? { html: null, isTooLarge: false } : capture(candidates);
  const title = document.title.toWellFormed();
  return toJson({ ...last.found, ...state, ...readiness(), html, title, isTooLarge, isRepeat });
}

// Scrolls and waits, and says whether there is more to scroll.
// The waits run on the page's own clock, so that its timers have fired first however busy the machine is.
async function prepare(move, wait, near) {
  if (move === "settle") return settle(wait * 1000).then(() => true);
  if (move === "restart") await returnToTop(CRAWL_PAUSE);
  if (move === "end") await jumpToEnd();
  const isSweep = move === "sweep" || move === "crawl";
  if (isSweep && (await sweep(last.scrollers, move === "crawl" ? dwellingNear(near) : () => 0))) return true;
  if (wait && canStillChange()) await pause(wait * 1000);
  return !isSweep;
}

// `places` holds the numbers of the blocks before and after each loss. A list that recycles its rows may have neither.
function dwellingNear(places) {
  const blocks = new Map(last.texts.map(({ block }) => [numberOf(block), block]));
  const boxOf = (number) => (blocks.get(number)?.isConnected ? blocks.get(number).getBoundingClientRect() : null);
  const isNear = ([before, after]) => !(boxOf(before)?.bottom > 2 * innerHeight) && !(boxOf(after)?.top < -innerHeight);
  return () => (!places.length || places.some(isNear) ? CRAWL_PAUSE : 0);
}

// The HTML is null where it is the same as the last time.
function capture(candidates) {
  finishAnimations();
  const { parts, chrome, folds, ...found } = applyRules(candidates);
  const { html, scrollers, texts, hiders, isTooLarge } = flatten({ parts, chrome, folds });
  const isNew = html !== last.html;
  last = { html, scrollers, texts, found, reveals: watch.reveals };
  watch.hiders = hiders;
  return { html: isNew && !isTooLarge ? html.toWellFormed() : null, isTooLarge };
}

function readFrame() {
  finishAnimations();
  const { html, isTooLarge } = flatten({ parts: new Map(), chrome: new Set(), folds: findFolds([]) });
  return isTooLarge ? null : html.toWellFormed();
}

Object.defineProperty(window, "__auditor", {
  value: { read, readFrame, readImages, requestImageAgain, numberOf, lookAtPost, findUnreadable, pointAt, reveal },
});
