// Decides what a reader can read, at once or by opening a tab, a fold or a spoiler.

const TAB_PANELS = "[role=tabpanel], .tabbed-block, .tab-pane, .tab-panel, .tabcontent, [hidden=until-found], " +
  "input[type=radio i] + label + div"; // Tabs that need no script have a radio button each.
// These are opened by a script, and carry no role that says so.
const SCRIPTED_FOLDS = [
  ".vp-code-group .blocks > div", // VitePress's tabs of code.
  "details[data-collapsed] > div", // Docusaurus's.
  ".callout.is-collapsed, .callout.is-collapsed > .callout-content, .callout.is-collapsed > .callout-content > *", // Obsidian's.
  ".admonition.toggle-hidden, .toggle-hidden > .admonition-title ~ *", // Sphinx's.
];
const CONSENT = "[id*=cookie i], [class*=cookie i], [id*=consent i], [class*=consent i], [aria-label*=cookie i]";

// What a reader opens with one click counts as shown, as the inside of a closed <details> does.
function findFolds(selectors) {
  const folds = new Set(document.querySelectorAll([TAB_PANELS, ...SCRIPTED_FOLDS, ...selectors].join()));
  for (const control of document.querySelectorAll("[role=tab][aria-controls], [aria-expanded][aria-controls]")) {
    const panel = document.getElementById(control.getAttribute("aria-controls"));
    if (panel && !panel.matches("dialog, [role=dialog]")) folds.add(panel);
  }
  return folds;
}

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

function hasInk(style, mayBeTransparent) {
  if (style.visibility !== "visible" || parseFloat(style.fontSize) < 2) return false;
  return !/^rgba\(.*, 0\)$/.test(style.webkitTextFillColor) || mayBeTransparent;
}
