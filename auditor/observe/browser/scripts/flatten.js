// A copy of what is visible, as HTML that needs no styles to be understood.

const MAX_DEPTH = 200;
const MAX_ELEMENTS = 500_000;
const ICON_PIXELS = 48;
const names = (text) => new Set(text.split(" "));
const UNREAD = names("head script style template noscript select textarea input datalist rt rp source track");
const EMBEDS = names("iframe frame video audio embed object canvas");
const INLINE_CODE = names("code kbd samp tt");
const STRUCTURE = names(
  "article aside blockquote dd details dl dt figcaption figure footer h1 h2 h3 h4 h5 h6 header li main nav ol p " +
    "section table td th tr ul",
);

const escapeHtml = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll('"', "&quot;");
const attribute = (name, value) => (value ? ` ${name}="${escapeHtml(String(value).slice(0, 4000))}"` : "");

const numbers = new WeakMap();
let numbered = 0;
function numberOf(element) {
  if (!numbers.has(element)) numbers.set(element, ++numbered);
  return numbers.get(element);
}

function renderedChildren(element) {
  const assigned = element.localName === "slot" ? element.assignedNodes() : [];
  return assigned.length ? assigned : (element.shadowRoot ?? watch.closedRoots.get(element) ?? element).childNodes;
}

function linkTarget(link) {
  const written = (link.getAttribute("href") ?? "").trim();
  return /^([#/]|$)/.test(written) || typeof link.href !== "string" ? written : link.href;
}

// `parts` maps elements to what the platform's rules call them.
function flatten({ parts, chrome, folds }) {
  const html = [];
  const scrollers = [];
  const spinners = findSpinners();
  let elements = 0;

  function text(node, within) {
    if (!within.hasInk) return;
    const shown = escapeHtml(unclippedText(node, within.clip));
    if (within.spaces === "collapse") html.push(shown.replace(/[ \t\r\n]+/g, " "));
    else if (within.isCode) html.push(shown);
    else html.push(shown.replace(/^[ \t]+/gm, (indent) => "\u00a0".repeat(indent.length)).replaceAll("\n", "<br>"));
  }

  function image(element, within) {
    if (within.clip !== UNCLIPPED && !isInside(element.getBoundingClientRect(), within.clip)) return;
    const written = ["alt", "class", "width", "src", "data-src"].map((name) => attribute(name, element.getAttribute(name)));
    html.push(`<img${written.join("")}>`);
  }

  function embed(element) {
    const address = element.getAttribute("src") ?? element.getAttribute("data");
    const isFrame = /^i?frame$/.test(element.localName) ? " data-frame" : "";
    html.push(`<object data-number="${numberOf(element)}"${isFrame}${attribute("src", address)}></object>`);
  }

  // A place where more would appear, if what the page has asked for came.
  function opening(name) {
    html.push(`<slot${attribute("data-opening", name)}></slot>`);
  }

  function blockTag(element, style, within) {
    const name = element.localName;
    const keepsLines = style.whiteSpaceCollapse !== "collapse";
    const isWrapper = style.display === "contents" && name === "div" && !within.isCode;
    const isBlock = isWrapper || !/^(inline|contents|ruby|math)/.test(style.display);
    if (within.isCode) return isBlock || name === "tr" ? "div" : null;
    if (name === "pre" || (isBlock && keepsLines && /mono|courier|consolas/i.test(style.fontFamily))) return "pre";
    if (within.depth >= MAX_DEPTH) return null;
    if (STRUCTURE.has(name)) return name;
    return isBlock || parts.has(element) ? "div" : null;
  }

  function visit(element, outer) {
    const name = element.localName;
    // One in the midst of the text may write there, as a gist's does.
    if (name === "script" && element.src && element.parentNode !== document.body) opening(element.src);
    if (UNREAD.has(name) || chrome.has(element) || ++elements > MAX_ELEMENTS) return;
    const style = getComputedStyle(element);
    const isFold = folds.has(element);
    if (style.display === "none" && !isFold) return;
    // Pictures fade in when they have loaded, which we do not wait for.
    if (name === "img") return style.visibility === "visible" || outer.isFolded ? image(element, outer) : undefined;
    if (name === "br") return void html.push("<br>");
    const isHidden = !isFold && (isIllegible(element, style) || isOutOfSight(element, style));
    if (isHidden && !parts.has(element)) return;
    if (EMBEDS.has(name)) return style.visibility === "visible" ? embed(element) : undefined;
    const isDrawing = name === "svg" && !element.querySelector("text, foreignObject");
    if (isDrawing) return element.clientWidth > ICON_PIXELS ? embed(element) : undefined;

    const tag = isFold && style.display === "none" ? "div" : blockTag(element, style, outer);
    const isFolded = outer.isFolded || (isFold && style.visibility !== "visible");
    const isGradient = outer.isGradient || style.backgroundClip === "text";
    const within = {
      isFolded,
      isGradient,
      hasInk: isFolded || hasInk(style, isGradient),
      spaces: style.whiteSpaceCollapse,
      isCode: outer.isCode || tag === "pre",
      depth: outer.depth + (tag ? 1 : 0),
      clip: isFold || (name === "details" && !element.open) ? UNCLIPPED : clipWithin(element, style, outer.clip),
    };
    if (tag && style.overflowY !== "visible" && element.scrollHeight > element.clientHeight + 2) {
      if (scrollsInside(element, style) || within.clip.owner !== element) scrollers.push(element);
    }

    const inline = name === "a" ? "a" : INLINE_CODE.has(name) && !within.isCode ? "code" : null;
    if (tag) {
      const named = ["class", "id", "role"].map((each) => attribute(each, element.getAttribute(each))).join("");
      html.push(`<${tag} data-number="${numberOf(element)}"${named}${attribute("data-auditor", parts.get(element))}>`);
    }
    if (inline) html.push(`<${inline}${name === "a" ? attribute("href", linkTarget(element)) : ""}>`);
    for (const child of isHidden ? [] : renderedChildren(element)) {
      if (child.nodeType === Node.TEXT_NODE) text(child, within);
      else if (child.nodeType === Node.ELEMENT_NODE && !/^(title|desc)$/.test(child.localName)) visit(child, within);
    }
    if (spinners.has(element) && within.hasInk && !isHidden) opening("spinner");
    if (inline) html.push(`</${inline}>`);
    if (tag) html.push(`</${tag}>`);
  }

  if (document.documentElement) visit(document.documentElement, { clip: UNCLIPPED, depth: 0, isGradient: false });
  return { html: html.join(""), scrollers, isTooLarge: elements > MAX_ELEMENTS };
}
