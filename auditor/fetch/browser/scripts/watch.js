// Runs before the page's own scripts, and notes what could still change the text.

const watch = { hasRunScript: false, changes: 0, closedRoots: new WeakMap() };
Object.assign(watch, { reveals: 0, hiders: new Set() }); // The hiders held hidden text at the last capture.
const LEAST_NEW_CHARACTERS = 20; // Clocks, counters and typing effects write fewer at a time.

const isRunnable = (script) => !script.type || /script|module/i.test(script.type);

// A list of contents marks the current heading at each scroll, and a progress bar grows. Neither shows or hides the post.
function mayChangeText({ type, target }) {
  const isEmptyBox = type === "attributes" && target.localName === "div" && !target.firstChild && !target.shadowRoot;
  return !isEmptyBox && !target.closest?.("nav, [role=navigation]");
}

// Only such a change is worth a capture before the last one. An animation makes thousands of others.
function mayRevealText({ type, target, addedNodes }) {
  if (type === "attributes") return watch.hiders.has(target);
  const brings = (node) => node.nodeType === Node.ELEMENT_NODE || node.data?.length >= LEAST_NEW_CHARACTERS;
  return [...(type === "childList" ? addedNodes : [target])].some(brings);
}

const observer = new MutationObserver((records) => {
  const changes = records.filter(mayChangeText);
  if (changes.length) watch.changes += 1;
  if (changes.some(mayRevealText)) watch.reveals += 1;
  for (const record of records) {
    for (const node of record.addedNodes) {
      if (node.localName !== "script" || !isRunnable(node)) continue;
      watch.hasRunScript = true;
      noteScript(node);
    }
  }
});
const EVERYTHING = { subtree: true, childList: true, characterData: true, attributes: true };

// A record of each node that the parser adds would cost more than parsing does. So only its first script is looked for,
// which is seen before it runs, and so before it can remove its own element.
const parserObserver = new MutationObserver(() => {
  watch.hasRunScript ||= [...document.scripts].some(isRunnable);
  if (watch.hasRunScript) parserObserver.disconnect();
});
function watchParsedDocument() {
  watch.hasRunScript ||= [...document.scripts].some(isRunnable);
  parserObserver.disconnect();
  observer.observe(document, EVERYTHING);
}
if (document.readyState === "loading") {
  parserObserver.observe(document, { subtree: true, childList: true });
  document.addEventListener("readystatechange", watchParsedDocument, { once: true });
} else watchParsedDocument();

// A reader sees what a closed shadow root holds, and afterwards no script can ask for it.
function reveal(root) {
  watch.closedRoots.set(root.host, root);
  observer.observe(root, EVERYTHING);
  return root;
}

const attachShadow = Element.prototype.attachShadow;
Element.prototype.attachShadow = function (options) {
  return reveal(attachShadow.call(this, options));
};

// What the browser tells once, as it happens.
Object.assign(watch, { failedLinks: new Set(), refusals: [] });
addEventListener("error", ({ target }) => target.localName === "link" && watch.failedLinks.add(target), true);
addEventListener("securitypolicyviolation", (event) => event.disposition === "enforce" && watch.refusals.push(event), true);

function findSpinners() {
  const named = ["spinner", "skeleton", "loader", "loading"].map((name) => `[class*=${name} i]`);
  return new Set(watch.hasRunScript ? document.querySelectorAll(`[aria-busy=true], ${named}`) : []);
}

const FILLABLE = /^(div|section|article|main|p|span)$|-/;
const DECORATIVE = /clear|spacer|divider|separator|icon|anchor|overlay|progress|advert|\bads?\b/i;

// Whether an element is empty, and has a name by which a script could find and fill it.
function awaitsContent(element) {
  if (element.firstElementChild || !watch.hasRunScript || !FILLABLE.test(element.localName)) return false;
  if (element.textContent.trim() || element.shadowRoot || !element.hasAttributes()) return false;
  const isNamed = [...element.attributes].some(({ name }) => name !== "style");
  const isInlineOrnament = element.localName === "span" && !element.id;
  return isNamed && !isInlineOrnament && !DECORATIVE.test(`${element.id} ${element.getAttribute("class")}`);
}

function canStillChange() {
  const movers = "meta[http-equiv=refresh i], iframe[src], frame[src], [onload], [onerror], [onscroll]";
  // A pressed control's own handler can set a timer on a page that has no script.
  return watch.hasRunScript || clock.timers.size > 0 || document.querySelector(movers) !== null;
}

function awaitsImport(sheet) {
  try {
    const imports = [...sheet.cssRules].filter((rule) => rule instanceof CSSImportRule);
    return imports.some((rule) => !rule.styleSheet || awaitsImport(rule.styleSheet));
  } catch {
    return false; // Another origin's rules cannot be read.
  }
}

function isUnstyled() {
  const isAwaited = (link) => !link.sheet && !link.disabled && matchMedia(link.media || "all").matches;
  const links = [...document.querySelectorAll("link[rel=stylesheet i][href]")];
  return links.some(isAwaited) || [...document.styleSheets].some(awaitsImport);
}

function readiness() {
  const state = document.readyState;
  return { isParsing: state === "loading", isUnstyled: state !== "complete" && isUnstyled() };
}

// Seconds since the document was parsed, and since it loaded (0 if it has not).
function ages() {
  const timing = performance.getEntriesByType("navigation")[0] ?? {};
  const since = (moment) => (moment ? (realNow() - moment) / 1000 : 0);
  return { age: since(timing.domInteractive), sinceLoad: since(timing.loadEventEnd) };
}
