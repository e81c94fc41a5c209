// Finds the controls beside a part of the post, decides which of them may be pressed, and presses one.

const SWITCHES = "summary, label, [role=tab], [aria-expanded], [aria-controls], [data-toggle], [data-bs-toggle]";
const BUTTONS = "button, a, [role=button], [onclick], span[tabindex]";
const NO_PART_OF_A_POST = `form, dialog, [role*=dialog], [aria-modal], nav:not([role=tablist], :has([role=tab])), ${CONSENT}`;
const NAMES_A_WALL = /wall\b|\bgated?\b|subscri|newsletter|premium|privacy|gdpr/i;
const ACTS = new RegExp(
  "\\b(delete|remove|trash|(un)?(subscribe|publish|follow|like)|(sign|log) ?(in|up|out|on)|join|buy|pay|upgrade|unlock|" +
    "submit|vote|accept|agree|allow|consent|confirm|i am|copy|download|print)\\b",
  "i",
);
const OFFERS_MORE = /more|show|expand|continu|reveal|read|open|mehr|weiter|plus|suite|más|mais|далее|ещё|更多|展开|全文|続き|더보기/i;
const LEVELS_AROUND = 4; // A tab's panel lies this deep in its group at most.
const LONGEST_LABEL = 200;

const isElement = (node) => node.nodeType === Node.ELEMENT_NODE;
const lettersIn = (text) => text.normalize("NFKC").toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
const textIn = (element) => [...descendantsOf(element)].map((node) => (node.nodeType === Node.TEXT_NODE ? node.data : "")).join("");
const isWithin = (node, holder) => node === holder || [...ancestorsOf(node)].includes(holder);
const takesRoom = (element) => getComputedStyle(element).display === "contents" || element.checkVisibility({ visibilityProperty: true });
const labelOf = (control) => [textIn(control), control.getAttribute("aria-label"), control.getAttribute("title")].join(" ");

// Whether an element says of itself that it only shows or hides something.
const isSwitch = (element) => element.matches(SWITCHES) && !element.matches("[aria-haspopup]:not([aria-haspopup=false])");

function isControl(element) {
  if (element.matches(`${SWITCHES}, ${BUTTONS}`)) return true;
  return getComputedStyle(element).cursor === "pointer" && getComputedStyle(parentOf(element)).cursor !== "pointer";
}

// Code and drawings have thousands of elements, and no tabs among them.
function controlsIn(element) {
  if (!takesRoom(element) || UNREAD.has(element.localName)) return [];
  const inner = element.matches("pre, svg") ? [] : [...renderedChildren(element)].filter(isElement).flatMap(controlsIn);
  return isControl(element) ? [...inner, element] : inner;
}

// The nearest siblings that a reader sees: up to `before` of those before the element, and then one after it.
function siblingsOf(element, before) {
  const all = [...renderedChildren(parentOf(element))].filter(isElement);
  const [at, isSeen] = [all.indexOf(element), (each) => takesRoom(each) && each.getBoundingClientRect().height > 0];
  const nearest = (some, count) => [...some.values().filter(isSeen).take(count)];
  return [...nearest(all.slice(0, at).reverse(), before), ...nearest(all.slice(at + 1), 1)];
}

// Yields a list of controls for each level around an element, from the inside out, as far as the post's body.
function* controlsAround(element, body) {
  const levels = [element, ...ancestorsOf(element)];
  for (const level of levels.slice(0, Math.min(Math.max(levels.indexOf(body), 0), LEVELS_AROUND))) {
    const own = level === element ? controlsIn(level) : [level].filter(isControl);
    yield [...siblingsOf(level, 3).flatMap(controlsIn), ...own];
  }
}

function targetOf(control) {
  const name = control.getAttribute("aria-controls") ?? control.hash?.slice(1);
  return name ? control.getRootNode().getElementById(name) : null;
}

// A link may be pressed if it leads nowhere, or to the very part that is hidden.
function leadsAway(link, hidden) {
  const written = link.getAttribute("href").trim();
  if (/^(#!?$|javascript:)/i.test(written)) return false;
  if (link.href.split?.("#")[0] !== location.href.split("#")[0]) return true;
  return !isSwitch(link) && !(hidden && targetOf(link) && (hidden.contains(targetOf(link)) || targetOf(link).contains(hidden)));
}

function belongsToForm(control) {
  if (control.localName === "label") return !/^(radio|checkbox)$/.test(control.control?.type);
  const button = control.closest("button, input");
  return Boolean(button?.form) && button.type !== "button";
}

// Whether a control stands in a box of its own that asks something of the reader. A box that holds the post is none.
function standsApart(control, { holders, walls }) {
  const asks = (box) => box.matches(NO_PART_OF_A_POST) || walls.includes(box) || getComputedStyle(box).position === "fixed"
    || (!isSwitch(control) && NAMES_A_WALL.test(`${box.id} ${box.getAttribute("class")}`));
  return [control, ...ancestorsOf(control)].some((box) => !holders.has(box) && asks(box));
}

// Whether a reader could press a control, and would commit to nothing by it.
function isHarmless(control, scope, hidden = null) {
  const link = control.closest("a[href]");
  if (control.matches(":disabled, [aria-disabled=true]") || getComputedStyle(control).pointerEvents === "none") return false;
  return !(link && leadsAway(link, hidden)) && !belongsToForm(control) && !standsApart(control, scope);
}

// A tab or a fold may have any name. Another control is judged by its label, and more strictly for a signed-in reader.
function mayPress(control, scope, hidden) {
  const wouldClose = control.matches("details[open] > summary, [aria-expanded=true]:not([role=tab])");
  if (wouldClose || !isHarmless(control, scope, hidden)) return false;
  const label = labelOf(control);
  if (control.matches("summary, label, [role=tab]")) return true;
  if (ACTS.test(label) && !(isTitled(control, scope) && (isSwitch(control) || label.trim().split(/\s+/).length > 2))) return false;
  if (isSwitch(control)) return true;
  if (label.length > LONGEST_LABEL) return false;
  return isTitled(control, scope) || (!scope.pressesOnlySwitches && (!scope.isSignedIn || OFFERS_MORE.test(label)));
}

// Whether the control's label is the author's own, as the title of a tab or a fold is.
function isTitled(control, { letters }) {
  const label = lettersIn(textIn(control));
  return label !== "" && letters.includes(label);
}

const { navigation } = window;
let isKeptOnPage = false;

// From the first press or the last look on, the tab goes to no other page, opens no window and leaves the clipboard alone.
// Python holds back requests that write.
function keepOnPage() {
  if (isKeptOnPage) return;
  isKeptOnPage = true;
  window.open = window.print = () => null;
  divertClipboard(() => {});
  navigation?.addEventListener("navigate", (event) => event.destination.sameDocument || event.preventDefault());
}

// The events go to the control itself. A real pointer could hit a banner that lies over it.
function press(control) {
  keepOnPage();
  control.focus?.({ preventScroll: true });
  const options = { bubbles: true, cancelable: true, composed: true, view: window, detail: 1, pointerType: "mouse" };
  for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup", "click"]) {
    control.dispatchEvent(new PointerEvent(type, options));
  }
}
