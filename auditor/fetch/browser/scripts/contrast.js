// Finds text that has its background's colour. Wherever the background is in doubt, the text counts as readable.

// The contrast is WCAG's ratio, for which 4.5 is good. Pale grey #eee on white has 1.16.
// The gap is of 255. Colours further apart differ in hue, even where they are equally bright.
const INVISIBLE = { contrast: 1.2, channelGap: 40 };
const PICTURES = /^(img|picture|video|canvas|svg|iframe|object|embed)$/;
const TRANSPARENT = "rgba(0, 0, 0, 0)";

const parsedColours = new Map();
let palette = null;

// Returns red, green, blue and opacity. A canvas does the parsing, since a colour may be in any colour space.
function parseColour(colour) {
  if (!parsedColours.has(colour)) {
    palette ??= new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
    palette.clearRect(0, 0, 1, 1);
    palette.fillStyle = colour;
    palette.fillRect(0, 0, 1, 1);
    parsedColours.set(colour, palette.getImageData(0, 0, 1, 1).data);
  }
  return parsedColours.get(colour);
}

const blend = (over, under) => [0, 1, 2].map((n) => under[n] + ((over[n] - under[n]) * over[3]) / 255);

function luminance(colour) {
  const linear = (value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4);
  const [red, green, blue] = colour.map((value) => linear(value / 255));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

// A frame shows its parent through, and a dark colour scheme has a background of the browser's choosing.
function pageBackdrop() {
  const root = document.documentElement;
  const declared = document.querySelector("meta[name=color-scheme i]")?.content ?? "";
  const mayBeDark = /dark/i.test(getComputedStyle(root).colorScheme + declared);
  return window === top && !mayBeDark ? { colour: [255, 255, 255], owner: root } : null;
}

// Returns the plain colour behind an element's content with the element that paints it, or null if it is unknown.
function backdropWithin(element, style, outer) {
  const isInline = style.display === "inline";
  // An inline element paints nothing behind a block inside it, such as each line of highlighted code.
  while (outer?.isInline && !style.display.startsWith("inline")) outer = outer.behind;
  if (style.display === "contents") return outer;
  if (style.backgroundImage !== "none") return null;
  if (style.backgroundColor === TRANSPARENT) return outer;
  const own = parseColour(style.backgroundColor);
  const layer = { isInline, behind: outer };
  if (own[3] === 255) return { ...layer, colour: blend(own, [0, 0, 0]), owner: element };
  return outer && { ...layer, colour: blend(own, outer.colour), owner: outer.owner };
}

function areAlike(ink, ground, { contrast, channelGap }) {
  if (ink.some((value, n) => Math.abs(value - ground[n]) > channelGap)) return false;
  const [one, other] = [luminance(ink) + 0.05, luminance(ground) + 0.05];
  return Math.max(one / other, other / one) < contrast;
}

// `painters` keeps what was found out about the page's layers during one reading.
function isCamouflaged(node, { element, style, backdrop }, painters, limits = INVISIBLE) {
  if (!backdrop || !node.data.trim()) return false;
  const ink = blend(parseColour(style.webkitTextFillColor), backdrop.colour);
  if (!areAlike(ink, backdrop.colour, limits)) return false;
  if (style.textShadow !== "none" || parseFloat(style.webkitTextStrokeWidth) > 0) return false;
  const range = document.createRange();
  range.selectNodeContents(node);
  return !mayHaveAnotherBackground(element, range.getBoundingClientRect(), backdrop.owner, painters);
}

function mayHaveAnotherBackground(element, box, owner, painters) {
  const isWholePage = owner === document.body || owner === document.documentElement;
  if (!box.width || (!isWholePage && !overlaps(box, owner.getBoundingClientRect()))) return true;
  for (let holder = element; holder !== owner.parentElement; holder = holder.parentElement) {
    if (!holder || hasEffects(holder)) return true;
  }
  if (!painters.has(owner)) painters.set(owner, findPainters(owner));
  // A bar or a button that is fixed to the window may touch the text's edge, and is no background.
  const middle = new DOMRect(box.left + box.width / 2, box.top + box.height / 2);
  return painters.get(owner).some((painter) => overlaps(middle, painter.box) && !painter.element.contains(element));
}

function hasEffects(element) {
  const style = getComputedStyle(element);
  if (style.mixBlendMode !== "normal" || style.backdropFilter !== "none" || style.filter !== "none") return true;
  return style.boxShadow.includes("inset") || style.borderImageSource !== "none" || hasPaintedLayer(element);
}

const paints = (style) => style.backgroundImage !== "none" || style.backgroundColor !== TRANSPARENT;

function hasPaintedLayer(element) {
  const layers = ["::before", "::after"].map((pseudo) => getComputedStyle(element, pseudo));
  return layers.some((style) => style.content !== "none" && paints(style));
}

function findPainters(owner) {
  const isPainter = (element) => {
    if (PICTURES.test(element.localName) || element.shadowRoot) return true;
    const style = getComputedStyle(element);
    if (style.backgroundImage !== "none") return true; // A picture may yet fade in, and a closed overlay will not.
    const isPainted = paints(style) || (style.position !== "static" && hasPaintedLayer(element));
    return isPainted && element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
  };
  const elements = [...owner.querySelectorAll("*")].filter(isPainter);
  return elements.map((element) => ({ element, box: element.getBoundingClientRect() }));
}

const overlaps = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
