// Scrolls as a reader does, a screen at a time, through the window and every box that scrolls.

const LEAST_STEP = 100; // Pixels. A box of next to no height would otherwise take minutes.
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
  watch.hasScrolled = true;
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

// Scroll events and observers fire with a frame. A tab in the background may get none.
const nextFrame = () => Promise.race([new Promise(requestAnimationFrame), pause(1000)]);

// Goes on until the page may show new text, for a second at most. Says whether there is more to scroll.
async function sweep(scrollers, dwell) {
  releaseScrollLock();
  // In a closed fold, no scrolling would bring one into view.
  for (const frame of document.querySelectorAll("iframe[loading=lazy i]")) frame.loading = "eager";
  const [reveals, began] = [watch.reveals, performance.now()];
  const everything = [...scrollers, document.scrollingElement].filter(Boolean);
  while (everything.some(step)) {
    await nextFrame();
    await nextFrame();
    await pause(dwell());
    if (watch.reveals !== reveals || performance.now() - began > 1000) return true;
  }
  return false;
}

// Waits at the top, so that a list which redraws late shows its first rows again.
async function returnToTop(dwell) {
  for (const scroller of courses.keys()) scrollBox(scroller, 0);
  courses.clear();
  await nextFrame();
  await nextFrame();
  await pause(dwell);
}

let heightAtJump = null;
const pageHeight = () => document.scrollingElement?.scrollHeight ?? 0;
const isAtEnd = () => heightAtJump === pageHeight();

async function jumpToEnd() {
  heightAtJump = pageHeight();
  scrollBox(window, heightAtJump);
  await nextFrame();
}

const LOADING_LIMIT = 2500; // Milliseconds. Some pages never finish loading.
const AFTER_JUMP = 125; // A scroll handler acts within this time.

// Does all that a whole page needs before its verdict, so that one capture is enough for it.
async function settle(milliseconds) {
  if (document.readyState === "loading" || !canStillChange()) return;
  while (!ages().sinceLoad && ages().age * 1000 < LOADING_LIMIT) await pause(25);
  if (!ages().sinceLoad || document.getElementsByTagName("*").length > MAX_ELEMENTS) return;
  await jumpToEnd();
  await pause(milliseconds - AFTER_JUMP - ages().sinceLoad * 1000);
  if (!isAtEnd()) await jumpToEnd(); // A script has brought the text meanwhile.
  await pause(Math.max(milliseconds - ages().sinceLoad * 1000 + 1, AFTER_JUMP));
}
