// Scrolls as a reader does, a screen at a time, through the window and every box that scrolls.

const LEAST_STEP = 100; // Pixels. A box of next to no height would otherwise take minutes.
const SCROLL_DELAY = 400; // Milliseconds. A scroll handler acts within this time.
const courses = new Map();

// A feed has no end, so each course stops a little past the height that it had when the post last grew.
function courseOf(scroller) {
  if (!courses.has(scroller)) courses.set(scroller, { position: -1, limit: scroller.scrollHeight + 2 * innerHeight });
  return courses.get(scroller);
}

function extendCourses() {
  for (const [scroller, course] of courses) course.limit = scroller.scrollHeight + 2 * innerHeight;
}

function scrollBox(box, top) {
  (box === window ? scrollTo : box.scrollTo).call(box, { top, behavior: "instant" });
}

function step(scroller) {
  const course = courseOf(scroller);
  const screen = Math.min(scroller.clientHeight, innerHeight);
  const end = Math.min(scroller.scrollHeight - screen, course.limit);
  if (course.position >= end - 1 || !scroller.isConnected) return false;
  course.position = course.position < 0 ? 0 : Math.min(course.position + Math.max(0.8 * screen, LEAST_STEP), end);
  if (scroller !== document.scrollingElement) scroller.scrollIntoView({ block: "nearest", behavior: "instant" });
  scrollBox(scroller, course.position);
  return true;
}

// The other kinds of scroll lock stop the wheel only. This one takes the page's height away.
function releaseScrollLock() {
  if (document.body && getComputedStyle(document.body).position === "fixed") {
    document.body.style.setProperty("position", "static", "important");
  }
}

// Goes on until the page may show new text or has work to do, for a second at most. Says whether there is more to scroll.
async function sweep(scrollers) {
  releaseScrollLock();
  // In a closed fold, no scrolling would bring one into view.
  for (const frame of document.querySelectorAll("iframe[loading=lazy i]")) frame.loading = "eager";
  const [reveals, began] = [watch.reveals, realNow()];
  const everything = [...scrollers, document.scrollingElement].filter(Boolean);
  while (everything.some(step)) {
    await nextFrame();
    await nextFrame();
    const isBusy = requests.isNew || (nextTimer(pageNow() + SCROLL_DELAY) && !(await fireUntil(SCROLL_DELAY, 0)));
    if (isBusy || watch.reveals !== reveals || realNow() - began > 1000) return true;
  }
  return false;
}

let heightAtJump = null;
const pageHeight = () => document.scrollingElement?.scrollHeight ?? 0;
const isAtEnd = () => heightAtJump === pageHeight();

function jumpToEnd() {
  heightAtJump = pageHeight();
  scrollBox(window, heightAtJump);
}
