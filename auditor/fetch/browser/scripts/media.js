// Recognises formulas, drawn diagrams and what stands in for an embed, and finds what search engines are told.

const FORMULA_CLASSES = /(?:^|\s)(?:katex|katex-error|temml-error|MathJax|MathJax_(?:SVG|CHTML|Error|PlainSource))(?:\s|$)/;
const FORMULA_ERRORS = ".katex-error, .temml-error, .MathJax_Error, merror, mjx-merror, .merror, .mjx-merror, " +
  ".noError, .mjx-noError, [data-mjx-error], .mjx-output-error";
// KaTeX and MathJax print a command that they do not know in red, and report no error.
const RED_TEXT = '[mathcolor="red"], [mathcolor="#cc0000"], [style*="color:#cc0000"], [style*="rgb(204, 0, 0)"], ' +
  '[style*="color: red"], [fill="red"]';
const DRAWN_BACKSLASH = '[data-c="5C"], .mjx-c5C';
const NAMING_ATTRIBUTES = /^(?:data-|srcdoc$|poster$|onclick$)/;
const HINT_CHARACTERS = 600; // Room for a frame's whole tag, as consent tools store it.

function isFormula(element) {
  const name = element.localName;
  return name === "math" || name === "mjx-container" || FORMULA_CLASSES.test(element.getAttribute("class") ?? "");
}

// KaTeX and Pandoc keep a formula's TeX inside it, and MathJax 2 in a script after it.
function texOf(formula) {
  const script = /-Frame$/.test(formula.id) ? document.getElementById(formula.id.replace(/-Frame$/, "")) : null;
  return (script ?? formula.querySelector("annotation[encoding='application/x-tex']"))?.textContent ?? "";
}

// Returns the renderer's complaint about a formula, or "" if it has none.
function formulaError(formula) {
  const failed = formula.matches(FORMULA_ERRORS) ? formula : formula.querySelector(FORMULA_ERRORS);
  if (failed) return failed.getAttribute("data-mjx-error") || failed.title || failed.textContent || "An error";
  for (const red of formula.querySelectorAll(RED_TEXT)) {
    const command = red.getAttribute("data-latex") ?? red.textContent;
    const isText = red.matches("mtext, mjx-mtext, [data-mml-node=mtext]");
    if (/^\\[A-Za-z]+$/.test(red.textContent) || (isText && red.firstElementChild?.matches(DRAWN_BACKSLASH))) {
      return `Unknown command ${command}`;
    }
  }
  return "";
}

// Returns the error that Mermaid has drawn in place of a diagram, or "".
function diagramError(svg) {
  const hasFailed = svg.getAttribute("aria-roledescription") === "error" || svg.querySelector(".error-text");
  return hasFailed ? svg.querySelector("text")?.textContent || "An error" : "";
}

// A facade or a consent placeholder names its video in an attribute. Which attribute differs from tool to tool.
function embedHint(element) {
  const name = element.localName;
  if (name === "mjx-container") return "";
  if (name === "svg") return element.clientWidth > ICON_PIXELS ? "" : "<svg>"; // An icon, or a short formula.
  const holder = name === "template" ? element.content : /^(video|audio)$/.test(name) ? element : null;
  const values = holder ? [...holder.querySelectorAll("[src]")].map((inner) => inner.getAttribute("src")) : [];
  for (const attributeName of element.getAttributeNames()) {
    const value = element.getAttribute(attributeName);
    const isNaming = attributeName === "style" ? value.includes("url(")
      : NAMING_ATTRIBUTES.test(attributeName) || (name.includes("-") && attributeName !== "class");
    if (isNaming && value) values.push(value.slice(0, HINT_CHARACTERS));
  }
  return values.join(" ");
}

// Consent tools hide the frame, or keep it in a template, and show their own box beside it.
function awaitsConsent(element) {
  const name = element.localName;
  return name === "template" || (name === "iframe" && !/^(https?:)?\//.test(element.getAttribute("src") ?? ""));
}

// Returns the name of the element that a link's fragment leads to on this page, if there is one.
function anchorOf(link) {
  if (!link.hash || link.hash.length < 2) return undefined;
  let decoded = link.hash.slice(1);
  try {
    decoded = decodeURIComponent(decoded);
  } catch (error) {
    if (!(error instanceof URIError)) throw error; // A stray percent sign is part of the name.
  }
  const exists = (name) => document.getElementById(name) || link.getRootNode().getElementById(name)
    || document.getElementsByName(name).length;
  return [link.hash.slice(1), decoded, `user-content-${decoded}`].find(exists);
}

function searchTags() {
  const metas = document.querySelectorAll("meta[name=generator i], meta[name][content*=noindex i], meta[content*=none i]");
  const canonicals = document.querySelectorAll("link[rel~=canonical i][href]");
  const copies = document.querySelectorAll("link[rel~=alternate i][type][href]:not([href='']), link[rel=amphtml i][href]");
  return [
    ...[...copies].map((link) => `<link${copyAttributes(link, ["rel", "type"])}${attribute("href", link.href)}>`),
    ...[...metas].map((meta) => `<meta${copyAttributes(meta, ["name", "content"])}>`),
    `<meta name="language"${attribute("content", document.documentElement?.lang ?? "")}>`,
    ...[...canonicals].map((link) => `<link rel="canonical"${attribute("href", link.href)}>`),
  ].join("");
}

// Each meta tag that is kept, with its other spellings.
const SHARING_TAGS = {
  "og:image": ["og:image:url", "og:image:secure_url", "twitter:image", "twitter:image:src"],
  "article:published_time": ["og:article:published_time", "datePublished", "dcterms.issued", "dc.date.issued",
    "citation_publication_date"],
  "article:modified_time": ["og:updated_time", "dateModified"],
  author: ["article:author", "dc.creator", "dcterms.creator", "citation_author"],
};
const LONGEST_BYLINE = 160; // Characters. A longer paragraph is prose.
const ABOUT_OTHERS = "nav, aside, blockquote, table, [class*=related i], [id*=comments i], [class~=comments i]";
const UPDATED = /updat|modif|edit|revis|chang|a[ck]tuali|jour|ändert|обновл|измен|更新|修改|编辑|수정/i;

// The elements of one kind that a reader sees in the post's own article, and that speak of no other post.
function bylineElements(selector) {
  const title = document.querySelector("article h1") ?? document.querySelector("main h1") ?? document.querySelector("h1");
  const article = title?.closest("article") ?? document.querySelector("article");
  const holder = article ?? document.querySelector("main");
  const all = [...document.querySelectorAll(selector)];
  const standsAloneAbove = (element) => all.length === 1 && !element.closest("header, li")
    && holder?.compareDocumentPosition(element) & Node.DOCUMENT_POSITION_PRECEDING;
  const isNear = (element) => holder?.contains(element) || standsAloneAbove(element)
    || (title?.parentElement.contains(element) && !element.closest("footer"));
  return all.filter((element) => isNear(element) && isShown(element) && !element.closest(ABOUT_OTHERS)
    && (element.closest("article") ?? article) === article
    && (element.closest("p")?.innerText.length ?? 0) <= LONGEST_BYLINE);
}

// The day of the byline's first <time>, unless that is the day of an update or of a post that it links to.
function bylineDay() {
  const [time] = bylineElements("time");
  const link = time?.closest("a[href]");
  if (!time || (link && link.pathname !== location.pathname)) return undefined;
  const marks = `${time.className} ${time.getAttribute("itemprop")} ${time.title}`;
  const before = new Range();
  before.setStartBefore(time.parentElement.parentElement ?? time);
  before.setEndAfter(time);
  const label = `${marks} ${time.parentElement.className} ${before.toString().replace(/\s+/g, " ").slice(-60)}`;
  return /publish|creat/i.test(marks) || !UPDATED.test(label) ? time.dateTime || time.textContent : undefined;
}

// The articles that the page describes in JSON-LD.
function describedArticles() {
  return [...document.querySelectorAll("script[type='application/ld+json' i]")].flatMap((script) => {
    try {
      const things = [parseJson(script.textContent)].flat().flatMap((each) => each["@graph"] ?? each);
      return things.filter((thing) => /Article|Posting/.test(thing["@type"]));
    } catch {
      return []; // Search engines ignore it too.
    }
  });
}

// What the page says of its picture, date and author. JSON-LD's values go under the names of the meta tags.
function sharingTags() {
  const selectorOf = (name) => ["name", "property", "itemprop"].map((key) => `meta[${key}="${name}" i]`);
  const said = Object.entries(SHARING_TAGS).flatMap(([name, others]) =>
    [...document.querySelectorAll([name, ...others].flatMap(selectorOf).join())].map((meta) => [name, meta.content]));
  said.push(["byline_date", bylineDay()]);
  said.push(...bylineElements("a[rel~=author i], [itemprop=author]").map((each) => ["author", each.textContent]));
  for (const { datePublished, author } of describedArticles()) {
    said.push(["article:published_time", datePublished], ...[author].flat().map((each) => ["author", each?.name ?? each]));
  }
  const texts = said.filter(([, value]) => typeof value === "string");
  return texts.map(([name, value]) => `<meta name="${name}"${attribute("content", value.trim())}>`).join("");
}
