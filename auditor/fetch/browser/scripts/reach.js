// Finds what of the post is in the page and still out of a reader's reach: beyond all scrolling, under other text, or invisible.

const FADING_LIMIT = 1500; // Milliseconds. A picture that has loaded fades in within this time.

function firstLineOf(node) {
  const range = document.createRange();
  range.selectNodeContents(node);
  return range.getClientRects()[0];
}

const isLaidOut = ({ node, block, isJudged }) => isJudged && node.isConnected && block.checkVisibility();

// A dialog locks the page only until it is closed.
function hasDialog(holders) {
  const isOpen = (each) => !holders.includes(each) && isShown(each) && each.getBoundingClientRect().height > 0;
  const atCentre = document.elementFromPoint(innerWidth / 2, innerHeight / 2) ?? document.documentElement;
  const overlays = [atCentre, ...ancestorsOf(atCentre)].filter((each) => getComputedStyle(each).position === "fixed");
  return [...document.querySelectorAll(`dialog, [role*=dialog], [aria-modal=true], ${CONSENT}`), ...overlays].some(isOpen);
}

// If it is in doubt that the post scrolls, this goes to its top, and returns a point at which to try the wheel.
function prepareWheel() {
  const end = post.texts.findLast(isLaidOut);
  const holders = end ? [...ancestorsOf(end.node)] : [];
  if (document.body?.style.getPropertyPriority("position")) document.body.style.removeProperty("position"); // The sweep set it.
  const isRoot = (each) => each === document.body || each === document.documentElement;
  const locks = (style, each) => style.position === "fixed" || (isRoot(each) && /hidden|clip/.test(style.overflowY));
  const scrolls = (each) => !isRoot(each) && each.clientHeight <= innerHeight && scrollsInside(each, getComputedStyle(each));
  const stopsWheel = holders[0]?.dispatchEvent(new WheelEvent("wheel", { bubbles: true, cancelable: true })) === false;
  const mayBeLocked = stopsWheel || (holders.some((each) => locks(getComputedStyle(each), each)) && !holders.some(scrolls));
  if (!mayBeLocked || hasDialog(holders)) return null;
  for (const each of holders) each.scrollTo({ top: 0, behavior: "instant" });
  const line = firstLineOf(end.node);
  if (!(line?.top > innerHeight)) return null;
  post.end = { node: end.node, top: line.top };
  return [Math.min(Math.max(line.left + line.width / 2, 1), innerWidth - 1), innerHeight / 2];
}

// Returns the text below the window, unless the wheel or the keys have moved the post.
async function findUnreached() {
  if (post.hasClock) await pause(REDRAWING); // The browser's own scrolling takes real time.
  if (firstLineOf(post.end.node)?.top !== post.end.top) return "[]";
  const isBelow = (text) => isLaidOut(text) && firstLineOf(text.node)?.top > innerHeight;
  return toPlainJson(lostRuns(post.texts, (text) => (isBelow(text) ? { kept: "", cause: "unreached" } : null)));
}

// Finds the blocks that begin on the very spot where the block before them does.
function findPiledBlocks(texts) {
  const firsts = new Map();
  for (const text of texts) if (!firsts.has(text.block)) firsts.set(text.block, text);
  const piled = new Set();
  [...firsts.values()].forEach((text, index, all) => {
    const before = all[index - 1];
    if (before?.block.parentNode !== text.block.parentNode) return;
    const [one, other] = [before, text].map(({ block }) => block.getBoundingClientRect());
    if (Math.abs(one.top - other.top) > 4 || Math.abs(one.left - other.left) > 4 || ![before, text].every(isLaidOut)) return;
    // The faces of a card that turns, and the slides of a deck, are meant to lie on each other.
    const isStacked = ({ block }) => getComputedStyle(block).transform !== "none" || paints(getComputedStyle(block));
    const lines = [before, text].map(({ node }) => firstLineOf(node));
    if (lines.every(Boolean) && overlaps(...lines) && ![before, text].some(isStacked)) piled.add(before.block).add(text.block);
  });
  return lostRuns(texts, ({ block }) => (piled.has(block) ? { kept: "", cause: "piled" } : null));
}

const isKeptClosed = (element) => [...ancestorsOf(element)].some((each) => kept.fullest.has(each) || kept.stuck.has(each));

function hasNoSize(element) {
  const { width, height } = element.getBoundingClientRect();
  return element.checkVisibility() && Math.min(width, height, element.clientWidth, element.clientHeight) <= 1;
}

// Finds the pictures that have loaded and have no size or no opacity, even after a while in view.
async function findInvisible(images) {
  // A page may paint the picture as a background, or stack several and show them in turn.
  const isShownOtherwise = (image) => [...image.parentNode.children, parentOf(image)].some((each) =>
    getComputedStyle(each).backgroundImage.includes(image.currentSrc)
    || (each !== image && images.includes(each) && isShown(each) && overlaps(each.getBoundingClientRect(), image.getBoundingClientRect())));
  const isClear = (image) => getComputedStyle(image).opacity < 0.05 && !isShownOtherwise(image);
  const isInvisible = (image) => image.checkVisibility() && (hasNoSize(image) || isClear(image));
  finishAnimations();
  const suspects = images.filter((image) => Math.min(image.naturalWidth, image.naturalHeight) > 2 && isInvisible(image) && !isKeptClosed(image));
  for (const image of post.hasClock ? suspects : []) {
    image.scrollIntoView({ block: "center", behavior: "instant" });
    for (let waited = 0; isInvisible(image) && waited < Math.max(FADING_LIMIT / suspects.length, 100); waited += 50) {
      await pause(50);
      finishAnimations();
    }
  }
  return suspects.filter(isInvisible).map((image) => ({ element: numberOf(image), text: "", cause: "invisible" }));
}

// Returns the text in folds that were read unopened.
function findStuck(texts) {
  const isStuck = ({ node }) => [...ancestorsOf(node)].some((each) => kept.stuck.has(each));
  return lostRuns(kept.stuck.size ? texts : [], (text) => (isStuck(text) ? { kept: "", cause: "unopened" } : null), true);
}
