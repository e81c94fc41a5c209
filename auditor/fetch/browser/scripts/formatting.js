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
  return isTinted || hasBackground || ["::before", "::after"].some((pseudo) => hasGeneratedContent(element, pseudo));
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
  return hasGeneratedContent(item, "::marker") || hasGeneratedContent(item, "::before") || beginsWithIcon(item);
}

// An element with no text before an item's first word may be a drawn checkbox.
function beginsWithIcon(item) {
  const first = [...item.childNodes].find((node) => node.nodeType === Node.ELEMENT_NODE || node.data.trim());
  if (first?.nodeType !== Node.ELEMENT_NODE || first.localName === "input") return false;
  return !first.textContent.trim() || beginsWithIcon(first);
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
  const indent = attribute("data-indent", indentOf(style)) + (style.direction === "rtl" ? ' dir="rtl"' : "");
  if (tag === "ol") return indent + copyAttributes(element, ["start"]) + (element.reversed ? " reversed" : "");
  if (tag === "td" || tag === "th") return indent + copyAttributes(element, ["colspan", "rowspan"]);
  if (tag !== "li") return indent;
  return indent + copyAttributes(element, ["value"]) + (hasCustomMarker(element, style) ? " data-custom-marker" : "");
}
