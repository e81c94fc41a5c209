// Finds what the last capture has of the post, and a reader with a phone or a dark scheme cannot read.

const FAINT = { contrast: 1.5, channelGap: 64 }; // Black on #2b2b2b has 1.48.
const DARK_CANVAS = [18, 18, 18]; // What Chromium paints behind a page that has `color-scheme: dark`.
const THUMBNAIL_PIXELS = 96;
const LEAST_INK_LEFT = 0.1;

// Returns a function that says what an element's content inherits. `derive` makes that from its parent's.
function inheriting(root, derive) {
  const states = new Map();
  return function stateOf(element) {
    if (!element) return root;
    if (!states.has(element)) states.set(element, derive(element, getComputedStyle(element), stateOf(parentOf(element))));
    return states.get(element);
  };
}

// Each judge returns, for a text, the part that can be read and why the rest cannot. It returns null if all can.
function phoneJudge(texts) {
  const covered = findCovered(texts);
  const opens = (element) => last.rules.folds.has(element) || kept.stuck.has(element) || element.matches("details:not([open])");
  const stateOf = inheriting({ clip: UNCLIPPED, sides: null }, (element, style, outer) => {
    if (outer.isHidden || outer.opens) return outer;
    if (style.display === "inline") return outer;
    if (opens(element)) return { opens: true };
    if (style.display === "none" || isIllegible(element, style) || isOutOfSight(element, style)) return { isHidden: true };
    const [clip, sides] = [clipWithin(element, style, outer.clip), sidesWithin(element, style, outer.sides)];
    return { clip, sides, lacksInk: !hasInk(style, true) };
  });
  return (text) => {
    const { node } = text;
    const state = stateOf(parentOf(node));
    if (state.opens) return null;
    if (state.isHidden || state.lacksInk) return { kept: "", cause: "hidden" };
    if (covered.has(text)) return { kept: "", cause: "covered" };
    const kept = textBetween(state.sides, node, unclippedText(node, state.clip));
    return kept === node.data ? null : { kept, cause: "clipped" };
  };
}

const isDark = () => matchMedia("(prefers-color-scheme: dark)").matches;

function backdrops() {
  const root = document.documentElement;
  const backdrop = pageBackdrop() ?? (isDark() ? { colour: DARK_CANVAS, owner: root } : null);
  return inheriting({ backdrop }, (element, style, outer) => {
    return { element, style, backdrop: style.backgroundClip === "text" ? null : backdropWithin(element, style, outer.backdrop) };
  });
}

function darkJudge() {
  const [stateOf, painters] = [backdrops(), new Map()];
  return ({ node }) => (isCamouflaged(node, stateOf(parentOf(node)), painters, FAINT) ? { kept: "", cause: "faint" } : null);
}

// The pixels of a small copy, or none where the browser keeps them from scripts.
function pixelsOf(image) {
  const canvas = new OffscreenCanvas(THUMBNAIL_PIXELS, THUMBNAIL_PIXELS).getContext("2d", { willReadFrequently: true });
  try {
    canvas.drawImage(image, 0, 0, THUMBNAIL_PIXELS, THUMBNAIL_PIXELS);
    return canvas.getImageData(0, 0, THUMBNAIL_PIXELS, THUMBNAIL_PIXELS).data;
  } catch {
    return [];
  }
}

// Whether a picture is a drawing on a transparent ground, nearly all of whose ink has the colour of what is behind it.
function vanishes(image, { backdrop }) {
  if (!backdrop || image.width <= ICON_PIXELS || /\.jpe?g\b/i.test(image.currentSrc)) return false;
  const pixels = pixelsOf(image);
  let [ink, left] = [0, 0];
  for (let at = 0; at < pixels.length; at += 4) {
    ink += pixels[at + 3];
    if (pixels[at + 3] && !areAlike([...pixels.subarray(at, at + 3)], backdrop.colour, FAINT)) left += pixels[at + 3];
  }
  const isTransparent = ink < 0.5 * 255 * THUMBNAIL_PIXELS ** 2;
  if (!isTransparent || left >= LEAST_INK_LEFT * ink) return false;
  return !mayHaveAnotherBackground(image, image.getBoundingClientRect(), backdrop.owner, new Map());
}

// Describes each picture's file and what is behind it.
function groundsOf(images) {
  const stateOf = backdrops();
  return images.map((image) => `${image.currentSrc} on ${stateOf(image).backdrop?.colour}`);
}

// Decoding a picture is slow, and the same one on the same ground looks as it did. Only an SVG has a scheme of its own.
function changedByTheDark({ images, lightGrounds }) {
  const grounds = groundsOf(images);
  return images.filter((image, index) => grounds[index] !== lightGrounds[index] || /svg/i.test(image.currentSrc));
}

function findVanished(images) {
  const stateOf = backdrops();
  const vanished = images.filter((image) => vanishes(image, stateOf(image)));
  return vanished.map((image) => ({ element: numberOf(image), text: "", cause: "faint" }));
}

// Joins the words that cannot be read into runs, each within one block.
function lostRuns(texts, judge, judgesAll = false) {
  const runs = [];
  let run = null;
  for (const text of texts) {
    const fault = (text.isJudged || judgesAll) && text.node.isConnected ? judge(text) : null;
    if (!fault || run?.element !== numberOf(text.block)) run = null;
    if (!fault) continue;
    const kept = (fault.kept.match(WORD_OR_IDEOGRAPH) ?? []).reverse();
    for (const word of text.node.data.match(WORD_OR_IDEOGRAPH) ?? []) {
      if (word === kept.at(-1)) {
        kept.pop();
        run = null;
      } else if (run) run.text += ` ${word}`;
      else runs.push((run = { element: numberOf(text.block), text: word, cause: fault.cause }));
    }
  }
  return runs;
}

// A theme may hide a table on a phone and show its cells as cards, or put a part into a fold that was then pressed.
function withoutReplaced(runs) {
  if (!runs.some(({ cause }) => cause === "hidden" || cause === "clipped")) return runs;
  const before = new Set(last.texts.filter(({ isKept }) => !isKept).map(({ node }) => node));
  const { texts } = flatten(last.rules);
  const gained = lettersIn(texts.filter(({ node, isKept }) => isKept || !before.has(node)).map(({ data }) => data).join(""));
  return runs.filter(({ text }) => !gained.includes(lettersIn(text)));
}

function stylesAskFor(feature) {
  function asks(rules) {
    try {
      return feature.test(rules.media?.mediaText ?? "") || [...(rules.styleSheet ?? rules).cssRules ?? []].some(asks);
    } catch {
      return true; // Another origin's rules cannot be read.
    }
  }
  return [...document.styleSheets, ...document.adoptedStyleSheets].some(asks);
}

const mayHaveDarkScheme = () => askers.dark.size > 0 || !pageBackdrop() || stylesAskFor(/prefers-color-scheme/);

// A phone lays any other page out as a wide screen does, and its reader zooms.
const adaptsToPhones = () => document.querySelector("meta[name=viewport i]") !== null;
const fitsTheScreen = () => all("meta[name=viewport i]").every(({ content }) =>
  /width\s*=\s*device-width/i.test(content) && !/initial-scale\s*=\s*0/i.test(content));
