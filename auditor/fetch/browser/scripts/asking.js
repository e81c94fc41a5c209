// Notes which of the page's scripts ask for the screen's width or scheme, since those may build another page for another screen.

const MOST_QUESTIONS = 30; // Finding who asks takes time, and some scripts ask at every scroll.
const ASKS = /matchMedia|Width|screen\.|maxTouchPoints/;
const askers = { dark: new Set(), phone: new Set(), questions: { dark: 0, phone: 0 }, isListening: true };

// A script is known by its address or, if it stands in the page, by its text.
function noteAsker(screen) {
  if (!askers.isListening || ++askers.questions[screen] > MOST_QUESTIONS) return;
  const address = document.currentScript?.src ?? /https?:\/\/[^\s?)]+?(?=\?|:\d+:\d+)/.exec(new Error().stack)?.[0];
  if (address && address !== location.origin + location.pathname) return void askers[screen].add(address.split("?")[0]);
  const inline = document.currentScript ? [document.currentScript] : [...document.scripts].filter(({ text }) => ASKS.test(text));
  for (const { text } of address === undefined ? [] : inline) askers[screen].add(text);
}

// The auditor's own questions do not count.
function unheard(work) {
  const wasListening = askers.isListening;
  askers.isListening = false;
  try {
    return work();
  } finally {
    askers.isListening = wasListening;
  }
}

function listenTo(owner, name, counts = () => true) {
  const described = Object.getOwnPropertyDescriptor(owner, name);
  function get() {
    if (counts(this)) noteAsker("phone");
    return described.get.call(this);
  }
  Object.defineProperty(owner, name, { ...described, get });
}

listenTo(window, "innerWidth");
listenTo(window, "outerWidth");
listenTo(Screen.prototype, "width");
listenTo(Navigator.prototype, "maxTouchPoints");
listenTo(Element.prototype, "clientWidth", (element) => element === document.documentElement || element === document.body);
window.matchMedia = (query) => {
  if (/prefers-color-scheme/.test(query)) noteAsker("dark");
  if (/width|pointer|hover|orientation/.test(query)) noteAsker("phone");
  return matchMedia(query);
};

// A script that picks a scheme nearly always marks the root or the body with it. Each mark is a tag, an attribute and a value.
function readMarks() {
  const marksOf = (element) => [...element.attributes].flatMap(({ name, value }) =>
    (name === "class" ? [...element.classList] : [value]).map((each) => toPlainJson([element.localName, name, each])));
  return [document.documentElement, document.body].filter(Boolean).flatMap(marksOf);
}

function changeMarks(added, removed) {
  for (const [marks, isAdded] of [[removed, false], [added, true]]) {
    for (const [tag, name, value] of marks.map((mark) => parseJson(mark))) {
      const element = document.querySelector(tag);
      if (name === "class") element.classList.toggle(value, isAdded);
      else if (isAdded) element.setAttribute(name, value);
      else element.removeAttribute(name);
    }
  }
}

const marked = []; // Each set of another screen's marks that is on the page.

function putMarksOn(request) {
  const { added, removed } = parseJson(request);
  changeMarks(added, removed);
  return toJson(marked.unshift({ added, removed }));
}

function takeMarksOff() {
  for (const { added, removed } of marked.splice(0)) changeMarks(removed, added);
  return toJson(null);
}

const readColours = () => toJson(pageColours());

function pageColours() {
  const styles = [document.documentElement, document.body].filter(Boolean).map((each) => getComputedStyle(each));
  return styles.map(({ color, backgroundColor }) => `${color} on ${backgroundColor}`).join();
}
