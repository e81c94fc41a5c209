// Prepares the screenshot: brings a place in the post to the middle of the window, uncovers it and marks it.
// It runs after the last reading, so nothing that it changes can reach a verdict.

const MARK_COLOUR = "#e00024";
const STROKE = 3; // A thinner line would vanish in the picture's small version.
const CUT_WIDTH = 10;
const MARGIN_PIXELS = 48;
const LEAST_WIDTH = 640; // A table's cell or a short label is shown with what stands beside it.
const HEIGHT = 540; // A dozen lines above the place, and as many below.
// The element may hold text that the reading left out, such as hidden line numbers. Less context gets past it.
const CONTEXT_LENGTHS = [80, 24, 8];

const undoings = []; // A page is photographed once for each screen, and each picture starts afresh.

const withoutSpaces = (text) => text.replace(/\s/g, "");
const parentOf = (node) => node.assignedSlot ?? node.parentElement ?? node.parentNode?.host;

function* descendantsOf(element) {
  const waiting = [element];
  while (waiting.length) {
    const node = waiting.pop();
    yield node;
    if (node.nodeType !== Node.ELEMENT_NODE || UNREAD.has(node.localName)) continue;
    const children = renderedChildren(node);
    for (let index = children.length - 1; index >= 0; index--) waiting.push(children[index]);
  }
}

function* ancestorsOf(node) {
  for (let element = parentOf(node); element; element = parentOf(element)) yield element;
}

// Each character of an element's text but its spaces, with the node and offset at which it stands.
function lettersOf(element) {
  const letters = [];
  for (const node of descendantsOf(element)) {
    if (node.nodeType !== Node.TEXT_NODE || getComputedStyle(parentOf(node)).display === "none") continue;
    for (const { 0: letter, index } of node.data.matchAll(/\S/g)) letters.push({ letter, node, index });
  }
  return letters;
}

// Where `wanted` begins in `text`. If it occurs several times, the one nearest to `expected` counts.
function nearestIndex(text, wanted, expected) {
  const [earlier, later] = [text.lastIndexOf(wanted, expected), text.indexOf(wanted, expected)];
  return earlier < 0 || (later >= 0 && later - expected < expected - earlier) ? later : earlier;
}

// How many of the element's letters come before the place, or -1 if the element does not have that text.
function findPlace(text, before, after) {
  for (const length of CONTEXT_LENGTHS) {
    const tail = before.slice(-length);
    const found = nearestIndex(text, tail + after.slice(0, length), before.length - tail.length);
    if (found >= 0) return found + tail.length;
  }
  if (!before || !after) return -1;
  const byBefore = findPlace(text, before, "");
  return byBefore >= 0 ? byBefore : findPlace(text, "", after);
}

function rangeOver(first, last) {
  const range = document.createRange();
  range.setStart(first.node, first.index);
  range.setEnd(last.node, last.index + 1);
  return range;
}

function openFolds(node) {
  for (const element of ancestorsOf(node)) if (element.localName === "details") element.open = true;
}

function scrollToMiddle(range) {
  const offCentre = (top, height) => range.getBoundingClientRect().bottom - (top + height / 2);
  for (const element of ancestorsOf(range.endContainer)) {
    if (element === document.scrollingElement || element.scrollHeight <= element.clientHeight) continue;
    const top = offCentre(element.getBoundingClientRect().top, element.clientHeight);
    element.scrollBy({ top, behavior: "instant" });
  }
  scrollTo({ top: scrollY + offCentre(0, innerHeight), behavior: "instant" });
}

function overrule(element, property, value) {
  const { style } = element;
  const before = [style.getPropertyValue(property), style.getPropertyPriority(property)];
  undoings.push(() => style.setProperty(property, ...before));
  style.setProperty(property, value, "important");
}

// Dialogs and banners are hidden for the picture, and none is answered. If overlays are kept, only cookie banners go.
function uncover(node, keepsOverlays) {
  const holders = new Set(ancestorsOf(node));
  if (!keepsOverlays) for (const element of holders) overrule(element, "filter", "none");
  for (const element of descendantsOf(document.documentElement)) {
    if (element.nodeType !== Node.ELEMENT_NODE || holders.has(element)) continue;
    const { position } = getComputedStyle(element);
    if (position === "static") continue;
    const isOverlay = position === "fixed" || element.matches("dialog, [role=dialog], [aria-modal=true]");
    const isInTheWay = element.matches(CONSENT) || (isOverlay && !keepsOverlays);
    if (isInTheWay) overrule(element, "display", "none");
  }
}

function draw({ left, top, width, height }, background) {
  const box = document.createElement("div");
  const place = `left: ${left}px; top: ${top}px; width: ${width}px; height: ${height}px`;
  box.style.cssText = `all: initial; position: fixed; z-index: 2147483647; background: ${background}; ${place}`;
  document.documentElement.append(box);
  undoings.push(() => box.remove());
}

// The left and right edges between which a node can be seen.
function sidesAround(node) {
  const cutters = [...ancestorsOf(node)].filter((each) => each.clientWidth && getComputedStyle(each).overflowX !== "visible");
  const boxes = cutters.map((each) => each.getBoundingClientRect());
  return [Math.max(0, ...boxes.map(({ left }) => left)), Math.min(innerWidth, ...boxes.map(({ right }) => right))];
}

// What lies beyond an edge cannot be highlighted, so the edge gets a bar.
function markCut({ top, height }, left) {
  draw({ left, top: top - CUT_WIDTH, width: CUT_WIDTH, height: height + 2 * CUT_WIDTH }, MARK_COLOUR);
}

function frame({ left, top, width, height }, [leftmost, rightmost]) {
  const [from, to] = [Math.max(left - STROKE, leftmost), Math.min(left + width + STROKE, rightmost)];
  for (const y of [top - STROKE, top + height]) draw({ left: from, top: y, width: to - from, height: STROKE }, MARK_COLOUR);
  for (const x of [from, to - STROKE]) draw({ left: x, top, width: STROKE, height }, MARK_COLOUR);
}

function highlight(range) {
  const [leftmost, rightmost] = sidesAround(range.endContainer);
  const lines = new Map(); // A range has a box for each element in it, and overlapping boxes would be darker.
  for (const box of range.getClientRects()) {
    const line = lines.get(Math.round(box.bottom)) ?? box;
    const [left, right] = [Math.min(line.left, box.left), Math.max(line.right, box.right)];
    lines.set(Math.round(box.bottom), new DOMRect(left, line.top, right - left, line.height));
  }
  for (const line of lines.values()) {
    if (line.right > rightmost + 1) markCut(line, rightmost - CUT_WIDTH);
    if (line.left < leftmost - 1) markCut(line, leftmost);
    draw(line, `${MARK_COLOUR}30`);
    draw({ left: line.left, top: line.bottom, width: line.width, height: STROKE }, MARK_COLOUR);
  }
}

// A line across the column, under the letter in `range`. At a block's very start it goes above.
function underline(range, column, isAtStart) {
  const letter = range.getBoundingClientRect();
  const top = isAtStart ? letter.top - 2 * STROKE : letter.bottom;
  draw({ left: column.left, top, width: column.width, height: STROKE }, MARK_COLOUR);
  const isRightToLeft = getComputedStyle(parentOf(range.endContainer)).direction === "rtl";
  const left = isRightToLeft ? letter.left - STROKE : letter.right;
  if (!isAtStart) draw({ left, top: letter.top, width: STROKE, height: letter.height }, MARK_COLOUR);
}

// Paints over each of these words, which hold a part of a cookie.
function blackOut(words) {
  for (const node of words.length ? descendantsOf(document.documentElement) : []) {
    if (node.nodeType !== Node.TEXT_NODE) continue;
    for (const word of words) {
      for (let index = node.data.indexOf(word); index >= 0; index = node.data.indexOf(word, index + 1)) {
        const range = rangeOver({ node, index }, { node, index: index + word.length - 1 });
        for (const box of range.getClientRects()) draw(box, "black");
      }
    }
  }
}

const elementNumbered = (number) => Array.from(descendantsOf(document.documentElement)).find((node) => numbers.get(node) === number);

// The part of the window to photograph: the element's column, above and below `middle`.
function partAround(element, middle, leastHeight = 0) {
  if (innerWidth < LEAST_WIDTH) return { x: 0, y: 0, width: innerWidth, height: innerHeight }; // A phone's whole screen.
  const boxes = [element, ...ancestorsOf(element)].map((each) => each.getBoundingClientRect());
  const column = boxes.find((box) => box.width >= LEAST_WIDTH) ?? { left: 0, right: innerWidth };
  const x = Math.min(Math.max(column.left - MARGIN_PIXELS, 0), innerWidth - LEAST_WIDTH);
  const width = Math.max(Math.min(column.right + MARGIN_PIXELS, innerWidth) - x, LEAST_WIDTH);
  const height = Math.min(Math.max(HEIGHT, leastHeight), innerHeight);
  return { x, y: Math.max(Math.min(middle - height / 2, innerHeight - height), 0), width, height };
}

// This and `markText` return the part of the window to photograph, or null if the place is not to be found.
function markImage(number, keepsOverlays) {
  const image = elementNumbered(number);
  if (!image) return null;
  releaseScrollLock();
  openFolds(image);
  if (!image.getBoundingClientRect().height) return null;
  uncover(image, keepsOverlays);
  image.scrollIntoView({ block: "center", behavior: "instant" });
  const box = image.getBoundingClientRect();
  frame(box, sidesAround(image));
  return partAround(image, box.top + box.height / 2, box.height + 2 * MARGIN_PIXELS);
}

function markText(landmark, keepsOverlays) {
  const element = elementNumbered(landmark.element);
  const letters = element ? lettersOf(element) : [];
  if (!letters.length) return null;
  const [before, after, marked] = [landmark.text_before, landmark.text_after, landmark.marked_text].map(withoutSpaces);
  const place = findPlace(letters.map(({ letter }) => letter).join(""), before, after);
  if (place < 0) return null;

  const letterAt = (index) => letters[Math.min(Math.max(index, 0), letters.length - 1)];
  const first = letterAt(marked || landmark.starts_block ? place : place - 1);
  const last = marked ? letterAt(place + marked.length - 1) : first;
  const start = rangeOver(first, first);
  releaseScrollLock();
  openFolds(first.node);
  if (!start.getClientRects().length) return null; // It is in a tab that is not in front.
  uncover(first.node, keepsOverlays);
  scrollToMiddle(start);

  const boxes = [element, ...ancestorsOf(element)].map((each) => each.getBoundingClientRect());
  if (marked) highlight(rangeOver(first, last));
  else underline(start, boxes.find((box) => box.width), landmark.starts_block);
  return partAround(element, start.getBoundingClientRect().bottom);
}

function pointAt(request) {
  const { landmark, keeps_overlays: keepsOverlays, secret_words: secretWords } = parseJson(request);
  while (undoings.length) undoings.pop()();
  finishAnimations();
  scrollTo({ top: 0, behavior: "instant" });
  const clip = landmark && (markImage(landmark.image, keepsOverlays) ?? markText(landmark, keepsOverlays));
  blackOut(secretWords);
  return toJson(clip);
}
