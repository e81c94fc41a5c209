// What a reader can read, at once or by opening a tab or a fold.

const UNCLIPPED = { top: -Infinity, bottom: Infinity, owner: null };
const TAB_PANELS = "[role=tabpanel], .tabbed-block, .tab-pane, .tab-panel, .tabcontent, [hidden=until-found]";
const CONSENT = "[id*=cookie i], [class*=cookie i], [id*=consent i], [class*=consent i], [aria-label*=cookie i]";

// What a reader opens with one click counts as shown, as the inside of a closed <details> does.
function findFolds(selectors) {
  const folds = new Set(document.querySelectorAll([TAB_PANELS, ...selectors].join()));
  for (const control of document.querySelectorAll("[role=tab][aria-controls], [aria-expanded][aria-controls]")) {
    const panel = document.getElementById(control.getAttribute("aria-controls"));
    if (panel && !panel.matches("dialog, [role=dialog]")) folds.add(panel);
  }
  return folds;
}

// The end of a fade, in or out, is what the reader is left with.
function finishAnimations() {
  for (const animation of document.getAnimations()) {
    try {
      animation.finish();
    } catch {
      // It is endless.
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

function isIllegible(element, style) {
  if (style.opacity < 0.05) return true;
  const blur = style.filter !== "none" && /blur\(([\d.]+)px/.exec(style.filter);
  return Boolean(blur) && blur[1] >= 2 && !isBehindConsent(element);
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

function hasInk(style, isGradient) {
  if (style.visibility !== "visible" || parseFloat(style.fontSize) < 2) return false;
  // Gradient headings are transparent text over a background that is clipped to it.
  return !/^rgba\(.*, 0\)$/.test(style.webkitTextFillColor) || isGradient;
}

function scrollsInside(element, style) {
  const height = element.clientHeight;
  return /auto|scroll/.test(style.overflowY) && element.scrollHeight > height + 2 && height > 20;
}

// A dialog's scroll lock hides nothing: the box fills the window, and scrolls again once the dialog is closed.
function isScrollLock(element, style) {
  return Math.abs(element.clientHeight - innerHeight) <= 2 && (style.position === "fixed" || isOverlaid(element));
}

// The band of the window, from top to bottom, outside which this element's content is cut off.
function clipWithin(element, style, outer) {
  const escapes = style.position === "fixed"
    || (style.position === "absolute" && outer.owner && !outer.owner.contains(element.offsetParent));
  const clip = escapes ? UNCLIPPED : outer;
  const isRoot = element === document.documentElement || element === document.body;
  if (style.overflowY === "visible" || isRoot || /^(inline|contents)$/.test(style.display)) return clip;
  if (style.contentVisibility === "auto") return clip; // Off screen, its size is a guess.
  if (element.clientWidth <= 1 && element.getClientRects().length) return { top: 0, bottom: 0, owner: element };
  if (element.scrollHeight <= element.clientHeight + 2) return clip;
  const box = element.getBoundingClientRect();
  if (scrollsInside(element, style) || isScrollLock(element, style)) {
    return box.top < clip.bottom && clip.top < clip.bottom ? UNCLIPPED : clip;
  }
  return { top: Math.max(clip.top, box.top), bottom: Math.min(clip.bottom, box.bottom), owner: element };
}

function isInside(box, clip) {
  return clip.top < clip.bottom && box.top + box.height / 2 <= clip.bottom && box.bottom > clip.top;
}

function unclippedText(node, clip) {
  if (clip === UNCLIPPED || !node.data.trim()) return node.data;
  const range = document.createRange();
  const showsUpTo = (length) => {
    range.setStart(node, 0);
    range.setEnd(node, length);
    const lines = range.getClientRects();
    return lines.length === 0 || isInside(lines[lines.length - 1], clip);
  };
  if (showsUpTo(node.length)) return node.data;
  let [shown, cut] = [0, node.length];
  while (cut - shown > 1) {
    const middle = (shown + cut) >> 1;
    if (showsUpTo(middle)) shown = middle;
    else cut = middle;
  }
  return node.data.slice(0, shown);
}

// Reads the formatting that carries meaning, whether it comes from an element or from a style sheet.

const FORM_FIELDS = "form, textarea, input:not([type=checkbox i], [type=radio i], [type=hidden i])";
const BULLETS = /^(disc|circle|square)$/;
const MAX_INDENT_PIXELS = 200; // A wider margin centres a column, and changes with the window.

// A theme may show deleted text by its colour, or draw the line itself.
function isStruck(element, style) {
  if (style.textDecorationLine.includes("line-through")) return true;
  if (!/^(s|del|strike)$/.test(element.localName) || !element.parentElement) return false;
  const isTinted = style.color !== getComputedStyle(element.parentElement).color || style.opacity < 1;
  const hasBackground = style.backgroundImage !== "none" || style.backgroundColor !== "rgba(0, 0, 0, 0)";
  return isTinted || hasBackground || hasGeneratedContent(element, "::before") || hasGeneratedContent(element, "::after");
}

// Returns "sup", "sub" or null.
function scriptTag(element, style) {
  if (/^su[bp]$/.test(element.localName)) return element.localName;
  if (style.display !== "inline") return null;
  return { super: "sup", sub: "sub" }[style.verticalAlign] ?? null;
}

// Returns whether a checkbox is ticked, or null for any other element.
function tickOf(element) {
  if (element.localName === "input") return element.type === "checkbox" ? element.checked : null;
  return element.getAttribute("role") === "checkbox" ? element.getAttribute("aria-checked") === "true" : null;
}

function hasGeneratedContent(element, pseudo) {
  return !/^(none|normal)$/.test(getComputedStyle(element, pseudo).content);
}

// Whether a list item shows anything but the number or bullet that its list's tag implies.
function hasCustomMarker(item, style) {
  if (style.display !== "list-item" || style.listStyleType === "none" || style.counterSet !== "none") return true;
  const list = item.parentElement;
  if (!list || BULLETS.test(style.listStyleType) === (list.localName === "ol")) return true;
  return hasGeneratedContent(item, "::marker");
}

function indentOf(style) {
  const parts = [style.marginInlineStart, style.borderInlineStartWidth, style.paddingInlineStart];
  const pixels = Math.round(parts.reduce((sum, part) => sum + (parseFloat(part) || 0), 0));
  return pixels > 0 && pixels <= MAX_INDENT_PIXELS ? pixels : 0;
}

function findFormHolders() {
  const holders = new Set();
  for (const field of document.querySelectorAll(FORM_FIELDS)) {
    for (let holder = field; holder && !holders.has(holder); holder = holder.parentElement) holders.add(holder);
  }
  return holders;
}

// The attributes from which the parser learns a block's indent and its list marker.
function layoutAttributes(element, style, tag) {
  const indent = attribute("data-indent", indentOf(style));
  if (tag === "ol") return indent + copyAttributes(element, ["start"]) + (element.reversed ? " reversed" : "");
  if (tag !== "li") return indent;
  return indent + copyAttributes(element, ["value"]) + (hasCustomMarker(element, style) ? " data-custom-marker" : "");
}
