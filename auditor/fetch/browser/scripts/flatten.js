// Copies what is visible into plain HTML, which needs no style sheet to be understood.

const MAX_DEPTH = 200;
const MAX_ELEMENTS = 500_000;
const ICON_PIXELS = 48;
const DRAWING_SCALE = 3; // A drawing has units of its own, so its type is taken to be larger than it says.
const names = (text) => new Set(text.split(" "));
const UNREAD = names(
  "head title desc script style template noscript select textarea input datalist rt rp source track",
);
const EMBEDS = names("iframe frame video audio embed object canvas");
const INLINE_CODE = names("code kbd samp tt");
const EMPHASES = names("b em i strong");
const TOKEN_STYLES = [
  "visibility", "opacity", "filter", "position", "clipPath", "fontSize", "webkitTextFillColor", "backgroundColor",
];
const OUTWARD = "a[href], iframe[src], img[src]";
const STRUCTURE = names(
  "article aside blockquote dd details dl dt figcaption figure footer h1 h2 h3 h4 h5 h6 header li main nav ol p " +
    "section table td th tr ul",
);

const escapeHtml = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll('"', "&quot;");
// A link that is cut short would seem to lead elsewhere.
const longest = (name) => (name === "href" ? 64000 : 4000);
const attribute = (name, value) => (value ? ` ${name}="${escapeHtml(String(value).slice(0, longest(name)))}"` : "");
const copyAttributes = (element, wanted) => wanted.map((name) => attribute(name, element.getAttribute(name))).join("");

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

// Tokens of code have one make if they have the same tag and look the same. Any other element has none.
function makeOfToken(element, { isCode, hasInk, backdrop }) {
  const node = isCode && hasInk && element.localName === "span" && element.firstChild;
  if (node?.nodeType !== Node.TEXT_NODE || node.nextSibling) return null;
  const style = getComputedStyle(element);
  if (style.display !== "inline") return null; // A box can be cut off or shrunk in many more ways.
  const [tag] = element.outerHTML.split(">", 1);
  return [tag, !node.data.trim(), backdrop?.colour, ...TOKEN_STYLES.map((name) => style[name])].join(" ");
}

// `parts` maps elements to what the platform's rules call them.
// While controls are being pressed, each element's copy is kept, and one part of the page may be copied `only`.
function flatten({ parts, chrome, folds }, { only = null, keepsCopies = false } = {}) {
  restoreAnnotations();
  const html = [];
  const scrollers = [];
  const texts = []; // Each text that is shown, with its block's element.
  const spinners = findSpinners();
  const formHolders = findFormHolders();
  const annotations = findAnnotations();
  const painters = new Map();
  const anchors = keepsCopies ? kept.anchors : new Set(kept.anchors);
  const closed = new Set(); // Each element that hides some of its content.
  const hiders = new Set(); // Those, and their ancestors.
  const copies = new Map();
  const plainMakes = new Set(); // The makes of token that were found to show their text, and to do nothing else.
  const wayIn = new Set(only ? ancestorsOf(only) : []);
  let [elements, size] = [0, 0]; // The size counts the characters and the media that are shown.

  // The browser's own search opens a part that is hidden until found.
  const isReadUnopened = (element) => folds.has(element) || kept.stuck.has(element) || element.hidden === "until-found";

  function noteHidden(element, within) {
    if (!within.isDrawn) closed.add(element);
    for (let each = element; each && !hiders.has(each); each = parentOf(each)) hiders.add(each);
  }

  // What leads to another origin is listed even where it is hidden. Its query is left out, since it may be a token.
  function leaveOut(element, outer) {
    noteHidden(outer.inkless ?? element, outer);
    for (const each of [element, ...element.querySelectorAll(OUTWARD)]) {
      const address = each.matches(OUTWARD) ? String(each.href ?? each.src).split(/[?#]/)[0] : "";
      if (!/^https?:/.test(address) || `${address}/`.startsWith(`${location.origin}/`)) continue;
      html.push(`<slot name="hidden-${each.localName}"${attribute("href", address)}></slot>`);
    }
  }

  function text(node, within, isKnownLegible = false) {
    const isBlank = !node.data.trim();
    if (!within.hasInk) return isBlank || noteHidden(within.inkless, within);
    // A drawing has colours and a layout of its own, and what opens on a click may look different then.
    const isJudged = !within.isDrawn && !within.isFolded && !within.isSpoiler;
    const isLost = () => isCamouflaged(node, within, painters) || isPiled(node, within.style);
    if (isJudged && !isKnownLegible && isLost()) return noteHidden(within.element, within);
    const unclipped = unclippedText(node, within.clip);
    if (unclipped !== node.data) noteHidden(within.clip.owner, within);
    const shown = escapeHtml(textBetween(isJudged && !within.isCode ? within.sides : null, node, unclipped));
    if (within.block && shown.trim()) texts.push({ node, data: node.data, block: within.block, isJudged });
    write(shown, within);
  }

  function write(shown, within) {
    size += shown.trim().length;
    // Each text is wrapped by itself, because the parser ends an <s> where a block begins.
    if (within.isEmphasised) html.push("<em>");
    if (within.isStruck) html.push("<s>");
    if (within.script) html.push(`<${within.script}>`);
    if (within.spaces === "collapse") html.push(shown.replace(/[ \t\r\n]+/g, " "));
    else if (within.isCode) html.push(shown);
    else html.push(shown.replace(/^[ \t]+/gm, (indent) => "\u00a0".repeat(indent.length)).replaceAll("\n", "<br>"));
    if (within.script) html.push(`</${within.script}>`);
    if (within.isStruck) html.push("</s>");
    if (within.isEmphasised) html.push("</em>");
  }

  function image(element, within) {
    if (within.clip !== UNCLIPPED && !isInside(element.getBoundingClientRect(), within.clip)) return noteHidden(within.clip.owner, within);
    size += 1;
    const described = copyAttributes(element, ["alt", "class", "width", "src", "data-src"]);
    html.push(`<img data-number="${numberOfImage(element)}"${described}>`);
  }

  function embed(element) {
    size += 1;
    const address = element.getAttribute("src") ?? element.getAttribute("data");
    const isFrame = /^i?frame$/.test(element.localName) ? " data-frame" : "";
    html.push(`<object data-number="${numberOf(element)}"${isFrame}${attribute("src", address)}></object>`);
  }

  // Stands before a formula or a diagram, whose own text follows it.
  function drawing(tag, element, error) {
    const isPending = element.querySelector("mjx-lazy") ? " data-pending" : "";
    html.push(`<${tag}${attribute("title", texOf(element))}${attribute("data-error", error)}${isPending}></${tag}>`);
  }

  function hint(element, isShown) {
    const text = embedHint(element);
    if (text) html.push(`<wbr${attribute("data-hint", text)}${isShown() ? "" : " data-empty"}>`);
  }

  // A placeholder stands where more content would appear once a request of the page is answered.
  function placeholder(name) {
    html.push(`<slot${attribute("data-placeholder", name)}></slot>`);
  }

  // What a platform's rules leave out is not compared, and --explain shows it. A formula is compared by its TeX.
  function noteChrome(element, outer) {
    const words = !outer.isDrawn && element.checkVisibility() && element.innerText;
    if (words && /[\p{L}\p{N}]/u.test(words)) html.push(`<slot${attribute("data-chrome", words)}></slot>`);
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

  // Returns the state that an element's content inherits.
  function inherit(element, style, tag, outer) {
    const isFold = isReadUnopened(element);
    const isFolded = outer.isFolded || (isFold && style.visibility !== "visible");
    // A gradient heading is transparent text over a background that is clipped to it.
    const isGradient = outer.isGradient || style.backgroundClip === "text";
    const isInSpoiler = outer.isSpoiler || isSpoiler(element, style);
    const canOpen = isFold || (element.localName === "details" && !element.open);
    const isDrawn = outer.isDrawn || element.localName === "svg" || isFormula(element);
    const scale = isDrawn ? DRAWING_SCALE : outer.scale * scaleOf(style);
    const isInked = isFolded || hasInk(style, isGradient || isInSpoiler, scale);
    return {
      element,
      style,
      block: tag && !outer.isCode ? element : outer.block,
      isFolded,
      isGradient,
      isSpoiler: isInSpoiler,
      scale,
      hasInk: isInked,
      inkless: isInked ? null : (outer.inkless ?? element),
      backdrop: isGradient ? null : backdropWithin(element, style, outer.backdrop),
      isEmphasised: outer.isEmphasised || (!outer.isCode && EMPHASES.has(element.localName)),
      isStruck: outer.isStruck || isStruck(element, style),
      script: scriptTag(element, style) ?? (tag ? null : outer.script),
      spaces: style.whiteSpaceCollapse,
      isCode: outer.isCode || tag === "pre",
      isDrawn,
      depth: outer.depth + (tag ? 1 : 0),
      clip: canOpen ? UNCLIPPED : clipWithin(element, style, outer.clip),
      sides: canOpen ? null : sidesWithin(element, style, outer.sides),
    };
  }

  function container(element, style, outer, isHidden) {
    const name = element.localName;
    const tag = style.display === "none" ? "div" : blockTag(element, style, outer);
    const within = inherit(element, style, tag, outer);
    const overflows = tag && style.overflowY !== "visible" && element.scrollHeight > element.clientHeight + 2;
    const isLocked = within.clip.owner !== element && !isReadUnopened(element); // A dialog keeps it from scrolling.
    if (overflows && (scrollsInside(element, style) || isLocked)) scrollers.push(element);

    const inline = name === "a" ? "a" : INLINE_CODE.has(name) && !within.isCode ? "code" : null;
    if (tag) {
      // A remark beside a file's name, as in Starlight's file tree, is no reader's comment.
      const names = element.matches("span.comment") ? [] : ["class", "id", "role"];
      const named = copyAttributes(element, names) + attribute("data-auditor", parts.get(element));
      const layout = within.isCode ? "" : layoutAttributes(element, style, tag);
      const form = formHolders.has(element) ? " data-holds-form" : "";
      html.push(`<${tag} data-number="${numberOf(element)}"${named}${layout}${form}>`);
    }
    if (inline) html.push(`<${inline}${name === "a" ? attribute("href", linkTarget(element)) : ""}>`);
    if (name === "a") anchors.add(anchorOf(element));
    if (within.isDrawn && !outer.isDrawn && !isHidden && within.hasInk) {
      if (name === "svg") drawing("svg", element, diagramError(element));
      else drawing("math", element, formulaError(element));
    }
    if (!isHidden) content(element, within);
    if (inline) html.push(`</${inline}>`);
    if (tag) html.push(`</${tag}>`);
    if (annotations.has(element) && !isHidden && within.hasInk) annotationList(annotations.get(element), outer);
  }

  // Annotations are read where their author wrote them, as a list under their block.
  function annotationList(tooltips, outer) {
    html.push("<ol>");
    for (const tooltip of tooltips) {
      html.push("<li>");
      content(tooltip, { ...outer, isFolded: true, hasInk: true, spaces: "collapse", clip: UNCLIPPED, sides: null });
      html.push("</li>");
    }
    html.push("</ol>");
  }

  function content(element, within) {
    const drawn = within.hasInk && kept.drawn.get(element);
    if (drawn) write(escapeHtml(drawn.before), within);
    for (const child of renderedChildren(element)) {
      if (wayIn.has(element) && !wayIn.has(child) && child !== only) continue;
      if (child.nodeType === Node.TEXT_NODE) text(child, within);
      else if (child.nodeType === Node.ELEMENT_NODE) visit(child, within);
    }
    if (drawn) write(escapeHtml(drawn.after), within);
    if (spinners.has(element) && within.hasInk) placeholder("spinner");
    else if (awaitsContent(element)) html.push("<slot data-empty></slot>");
  }

  function paste(copy) {
    html.push(copy.html.join(""));
    for (const each of copy.texts) texts.push({ ...each, isJudged: false, isKept: true });
    size += copy.size;
  }

  // Copies an element as it is or, if it was fuller before a press closed it, as it was then.
  function visit(element, outer) {
    const [start, firstText, sizeBefore] = [html.length, texts.length, size];
    copyLike(element, outer);
    const fullest = kept.fullest.get(element);
    if (fullest?.size > size - sizeBefore && closed.has(element)) {
      [html.length, texts.length, size] = [start, firstText, sizeBefore];
      paste(fullest);
    }
    const copy = keepsCopies && !wayIn.has(element) && { html: html.slice(start), texts: texts.slice(firstText), size: size - sizeBefore };
    if (copy && !(fullest?.size > copy.size)) kept.fullest.set(element, copy);
    if (kept.swapped.has(element) && size > sizeBefore) [...kept.swapped.get(element).values()].flat().forEach(paste);
    if (copy) copies.set(element, { ...copy, firstText, endText: texts.length });
  }

  // A listing has thousands of tokens in a few colours. Only the first of each make is examined closely.
  function copyLike(element, outer) {
    const make = makeOfToken(element, outer);
    if (!make || [parts, chrome, folds, kept.drawn].some((named) => named.has(element))) return copyLive(element, outer);
    const [start, node] = [html.length, element.firstChild];
    if (plainMakes.has(make)) return ++elements > MAX_ELEMENTS || text(node, outer, true);
    copyLive(element, outer);
    if (html.slice(start).join("") === escapeHtml(node.data)) plainMakes.add(make);
  }

  function copyLive(element, outer) {
    const name = element.localName;
    // Themes hide a task's checkbox and draw their own, so a hidden one counts too.
    const isTicked = tickOf(element);
    if (isTicked !== null) html.push(`<input type="checkbox"${isTicked ? " checked" : ""}>`);
    // A script in the midst of the text may write there, as a gist's does.
    if (name === "script" && element.src && element.parentNode !== document.body) placeholder(element.src);
    if (awaitsConsent(element)) hint(element, () => true);
    if (element.classList.contains("md-annotation")) return;
    if (UNREAD.has(name) || ++elements > MAX_ELEMENTS) return;
    if (chrome.has(element)) return noteChrome(element, outer);
    const style = getComputedStyle(element);
    const isFold = isReadUnopened(element);
    if (style.display === "none" && !isFold) return leaveOut(element, outer);
    const isVisible = style.visibility === "visible";
    if (isVisible && !outer.isCode && !outer.isDrawn) hint(element, () => element.getBoundingClientRect().height > 0);
    if (name === "br") {
      html.push("<br>");
    } else if (name === "img") {
      // Its opacity is judged later, since pictures fade in when they have loaded.
      if (isVisible || outer.isFolded) image(element, outer);
      else leaveOut(element, outer);
    } else if (!isFold && (isIllegible(element, style) || isOutOfSight(element, style))) {
      leaveOut(element, outer);
      if (parts.has(element)) container(element, style, outer, true); // A hidden body is empty, not absent.
    } else if (EMBEDS.has(name)) {
      if (isVisible) embed(element);
      else leaveOut(element, outer);
    } else if (name === "svg" && !element.querySelector("text, foreignObject")) {
      if (element.clientWidth > ICON_PIXELS) embed(element);
    } else {
      container(element, style, outer, false);
    }
  }

  if (document.documentElement) visit(document.documentElement, { clip: UNCLIPPED, depth: 0, scale: 1, backdrop: pageBackdrop() });
  for (const anchor of anchors) if (anchor) html.push(`<a${attribute("name", anchor)}></a>`);
  if (window === top && !keepsCopies) html.push(searchTags(), sharingTags());
  return { html: html.join(""), scrollers, texts, hiders, closed, copies, size, isTooLarge: elements > MAX_ELEMENTS };
}
