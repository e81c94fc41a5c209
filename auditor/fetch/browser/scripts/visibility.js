// Decides what a reader can read as the page stands.

const LEAST_TYPE_PIXELS = 4.5;
const CONSENT = "[id*=cookie i], [class*=cookie i], [id*=consent i], [class*=consent i], [aria-label*=cookie i]";

// Material for MkDocs moves each item of the list under an annotated block into a tooltip inside that block.
// Its script keeps a closed tooltip out of the page, and puts the items back into the list for printing.
function restoreAnnotations() {
  const hasMovedItems = document.querySelector(".md-annotation") && document.querySelector(".md-typeset ol[hidden]");
  if (hasMovedItems) dispatchEvent(new Event("beforeprint"));
}

// Returns, for each annotated block, the tooltips that are in the page.
function findAnnotations() {
  const annotations = new Map();
  for (const tooltip of document.querySelectorAll(".md-annotation .md-tooltip__inner")) {
    const block = tooltip.parentElement.closest("pre, .annotate");
    annotations.set(block, [...(annotations.get(block) ?? []), tooltip]);
  }
  return annotations;
}

// Animations are skipped to their end, since a reader is left with the text that has faded in or out.
function finishAnimations() {
  for (const animation of document.getAnimations()) {
    try {
      animation.finish();
    } catch {
      // An endless animation cannot be finished.
    }
  }
}

function isOverlaid(element) {
  const points = [[0.5, 0.5], [0.5, 0.97], [0.9, 0.9], [0.1, 0.9], [0.5, 0.03]];
  return points.some(([x, y]) => {
    for (let over = document.elementFromPoint(x * innerWidth, y * innerHeight); over; over = over.parentElement) {
      if (over !== element && getComputedStyle(over).position === "fixed") return true;
    }
    return false;
  });
}

function isBehindConsent(element) {
  const asks = (banner) => !element.contains(banner) && !banner.contains(element) && banner.checkVisibility();
  return element.querySelector("h1") !== null && [...document.querySelectorAll(CONSENT)].some(asks);
}

// A spoiler hides its text until a click. A post that is only tagged "spoiler" is none.
function isSpoiler(element, style) {
  const isNamed = /(^|\s)(?!tag-|category-)\S*spoiler/i.test(element.getAttribute("class") ?? "");
  if (isNamed || element.hasAttribute("data-spoiler") || element.localName.includes("spoiler")) return true;
  return style.display.startsWith("inline") && element.matches("span[role=button], span[onclick], span[tabindex]");
}

function isIllegible(element, style) {
  if (style.opacity < 0.05) return true;
  const blur = style.filter !== "none" && /blur\(([\d.]+)px/.exec(style.filter);
  return Boolean(blur) && blur[1] >= 2 && !isBehindConsent(element) && !isSpoiler(element, style);
}

function isOutOfSight(element, style) {
  if (style.contentVisibility === "hidden") return true;
  if (/^(inset\((50|100)%|circle\(0(px|%))/.test(style.clipPath)) return true;
  if (/^matrix\((0, 0, 0,|.*, 0, 0, 0, .*, .*\)$)/.test(style.transform)) return true; // Scaled to no width or height.
  if (style.position === "static") return false;
  if (/^rect\([01]px, [01]px, [01]px, [01]px\)/.test(style.clip) && style.position !== "relative") return true;
  return (parseFloat(style.left) < -999 && element.getBoundingClientRect().right + scrollX <= 0)
    || (parseFloat(style.top) < -999 && style.position === "absolute" && element.offsetTop + element.offsetHeight <= 0);
}

// `scale` is how much the element's ancestors enlarge or shrink it.
function hasInk(style, mayBeTransparent, scale = 1) {
  const size = parseFloat(style.fontSize);
  if (style.visibility !== "visible" || size * scale < LEAST_TYPE_PIXELS || parseFloat(style.letterSpacing) < -0.35 * size) return false;
  return !/^rgba\(.*, 0\)$/.test(style.webkitTextFillColor) || mayBeTransparent;
}

function scaleOf({ transform, zoom }) {
  const { c, d } = transform.startsWith("matrix(") ? new DOMMatrix(transform) : { c: 0, d: 1 };
  return Math.hypot(c, d) * zoom;
}

// Whether the lines of a text are printed on top of each other.
function isPiled(node, style) {
  if (!(parseFloat(style.lineHeight) < 0.45 * parseFloat(style.fontSize))) return false;
  const range = document.createRange();
  range.selectNodeContents(node);
  const [first, second] = range.getClientRects();
  return Boolean(second) && overlaps(first, second) && second.top - first.top < 0.45 * first.height;
}
