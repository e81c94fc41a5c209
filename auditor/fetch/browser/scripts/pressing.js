// Opens the tabs and folds that hide the post's text, and keeps a copy of what each showed, since the next may close it.
// The work is a generator. It yields to Python, which alone can guard requests, run the clock and move the pointer.

const PIECE = 12; // So many letters in a row are seldom the source's by chance.
const MEDIA = "img, iframe, video, audio, object, embed";
const WAIT = { wait: true };

const kept = {
  fullest: new Map(), // For each element that is closed again, its copy from when it was open.
  swapped: new Map(), // For each row of tabs that share one panel, what that panel has held.
  drawn: new Map(), // For each element, the post's text that its ::before and ::after draw.
  anchors: new Set(), // The names that the links in those copies lead to.
  stuck: new Set(), // Folds whose script did not load. They are read as if they were open.
};
const pressed = new WeakSet();
const spent = new WeakSet(); // Pressing these again would only close what they opened.
let pressing = null;

function isQuoted(text, { letters, lostLetters }) {
  const own = lettersIn(text);
  if (own.length < PIECE) return own !== "" && lostLetters.includes(own);
  const pieces = own.slice(0, 40 * PIECE).match(new RegExp(`.{${PIECE}}`, "gsu")) ?? [own];
  return pieces.some((piece) => letters.includes(piece));
}

// A list of contents repeats the post's headings, and is no part of it.
function listsContents(element) {
  const links = [...element.querySelectorAll("a[href^='#']")];
  return links.length > 1 && lettersIn(links.map(textIn).join("")) === lettersIn(textIn(element));
}

function hidesThePost(closed, scope) {
  if (!isWithin(closed, scope.body) || closed === scope.body || closed.matches("form, nav") || listsContents(closed)) return false;
  // A listing may hide lines on purpose, and one button shows them all. So only a line that is itself lost is sought.
  const own = lettersIn(textIn(closed));
  if (parentOf(closed).closest("pre")) return own.length >= PIECE && scope.lostLetters.includes(own);
  // The first pass opens only what holds lost text. A copy of the post for another screen, say, is left to the last.
  const sought = scope.isThorough ? scope : { ...scope, letters: scope.lostLetters };
  return isQuoted(own, sought) || (scope.lacksMedia && (closed.matches(MEDIA) || closed.querySelector(MEDIA)));
}

// The post's body is the one that the platform's rules name, or else the article around the text that was found.
function scopeOf(request) {
  const wanted = new Set(request.blocks);
  const blocks = [...new Set(last.texts.map(({ block }) => block))].filter((block) => wanted.has(numberOf(block)));
  const holders = new Set(blocks.flatMap((block) => [block, ...ancestorsOf(block)]));
  const around = blocks.length ? [...ancestorsOf(blocks[0])].filter((each) => isWithin(blocks.at(-1), each)) : [];
  const named = [...last.rules.parts].find(([, part]) => part.includes("body"))?.[0];
  const article = (around[0] ?? document.querySelector("h1"))?.closest("article, main, [role=main]");
  const body = named ?? article ?? around[1] ?? document.body;
  const [letters, lostLetters] = [request.text, request.lost_text].map(lettersIn);
  const pressesOnlySwitches = request.presses_only_switches || !blocks.length;
  const { is_signed_in: isSignedIn, lacks_media: lacksMedia } = request;
  return { body, holders, walls: last.rules.walls, letters, lostLetters, pressesOnlySwitches, isSignedIn, lacksMedia };
}

// Copies the page, or one part of it, and notes each element's fullest copy.
function lookAgain(only = null) {
  finishAnimations();
  return flatten(last.rules, { only, keepsCopies: true });
}

// The controls that may open an element, the likeliest first.
function* openersOf(closed, scope) {
  const rank = (control) => {
    if (targetOf(control) === closed) return 0;
    return control.matches("[aria-selected=true]") || control.control?.checked || pressed.has(control) ? 2 : 1;
  };
  const summary = closed.querySelector(":scope > summary");
  const named = closed.id ? scope.body.querySelectorAll(`[aria-controls="${CSS.escape(closed.id)}"]`) : [];
  const tried = new Set();
  yield* untried([summary, ...named].filter((each) => each && takesRoom(each)));
  for (const controls of controlsAround(closed, scope.body)) yield* untried(controls.sort((one, other) => rank(one) - rank(other)));
  // A heading may open its section without looking like a button.
  if (scope.isThorough) yield* untried(siblingsOf(closed, 1).slice(0, 1).filter((each) => !controlsIn(each).length));

  function* untried(controls) {
    for (const control of controls) {
      if (tried.has(control) || !mayPress(control, scope, closed)) continue;
      tried.add(control);
      yield control;
    }
  }
}

// Presses controls until `isOpen` says so. Returns those that did nothing at all, or null once it is open.
function* pressUntil(isOpen, closed, scope) {
  const dead = [];
  for (const control of openersOf(closed, scope)) {
    if (scope.isThorough) control.scrollIntoView({ block: "center", behavior: "instant" });
    yield scope.isThorough && !pressed.has(control) ? WAIT : {}; // Some controls come alive only once they are in view.
    const before = parentOf(control)?.outerHTML;
    press(control);
    pressed.add(control);
    if (control.control?.type === "checkbox") scope.ticked.push(control);
    const isOpenAtOnce = isOpen(true);
    if (!isOpenAtOnce) yield WAIT;
    if (isOpenAtOnce || isOpen()) {
      spent.add(control);
      return null;
    }
    if (parentOf(control)?.outerHTML === before && control.localName !== "label") dead.push(control);
  }
  return dead;
}

function* hoverOver(target, scope) {
  scope.hovered.add(target);
  target.scrollIntoView({ block: "center", behavior: "instant" });
  const [box] = target.getClientRects();
  if (box) yield { ...WAIT, point: [box.left + box.width / 2, Math.min(Math.max(box.top + box.height / 2, 1), innerHeight - 1)] };
}

// Every link takes another colour under the pointer, so that is no way to open one which has its background's colour.
function isCamouflagedLink(element) {
  const within = element.closest("a[href]") && backdrops()(element);
  const isLost = (node) => node.nodeType === Node.TEXT_NODE && isCamouflaged(node, within, new Map());
  return Boolean(within) && hasInk(within.style, false) && [...element.childNodes].some(isLost);
}

function* hoverUntil(isOpen, closed, scope) {
  if (isCamouflagedLink(closed)) return false;
  for (const target of [parentOf(closed), ...siblingsOf(closed, 1).slice(0, 1), closed]) {
    if (scope.hovered.has(target) || target === scope.body || !target.checkVisibility()) continue;
    yield* hoverOver(target, scope);
    if (isOpen()) return true;
  }
  return false;
}

const isFoldedAway = (element) => element.matches("details:not([open])") || getComputedStyle(element).display === "none";

// Opens one closed element, and then those inside it.
function* openClosed(closed, scope) {
  // A panel beside a closed one may be closed in its turn, so its copy must hold what is opened inside it.
  scope.groups.add(parentOf(closed));
  const levels = [closed, ...ancestorsOf(closed)];
  const part = levels.findLast((each) => scope.groups.has(parentOf(each)));
  let inner = [];
  function isOpen(andAllInside = false) {
    const now = closed.isConnected ? [...lookAgain(part).closed] : [];
    inner = now.filter((each) => each !== closed && isWithin(each, closed) && hidesThePost(each, scope));
    return !now.some((each) => levels.includes(each)) && !(andAllInside && inner.length);
  }
  const isInStuck = levels.some((each) => kept.stuck.has(each));
  for (const outer of isInStuck ? [] : levels.slice(1).reverse()) {
    if (!isFoldedAway(outer)) continue;
    yield* pressUntil(() => !isFoldedAway(outer), outer, scope);
    if (!isOpen(true)) yield WAIT; // The same press may still be unfolding it.
  }
  const dead = isOpen() ? null : yield* pressUntil(isOpen, closed, scope);
  if (dead && scope.isThorough && !(scope.hasPointer && (yield* hoverUntil(isOpen, closed, scope)))) {
    const isAwaited = (control) => !spent.has(control) && (isSwitch(control) || (isControl(control) && isTitled(control, scope)));
    if (scope.lacksScript && (isInStuck || dead.some(isAwaited))) kept.stuck.add(closed);
    isOpen();
  }
  for (const each of inner) yield* openClosed(each, scope);
}

// The controls that may bring text which is not in the page: those at its place, and a row of tabs above it.
function bringersAt(places, scope) {
  const blocks = new Map(last.texts.map(({ block }) => [numberOf(block), block]));
  const found = new Set();
  for (const [before, after] of places.map((place) => place.map((number) => blocks.get(number)))) {
    const follows = (one, other) => one.compareDocumentPosition(other) & Node.DOCUMENT_POSITION_FOLLOWING;
    const isBetween = (control) => (!before || control.contains(before) || follows(before, control))
      && (!after || after.contains(control) || !follows(after, control));
    const near = [before, after].filter((each) => each?.isConnected).flatMap((each) => [...controlsAround(each, scope.body)].flat());
    const fits = (control) => isSwitch(control) || isTitled(control, scope) || isBetween(control);
    for (const control of near) if (fits(control) && control.localName !== "label") found.add(control);
  }
  const inOrder = (one, other) => (one.compareDocumentPosition(other) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1);
  return [...found].filter((control) => !spent.has(control) && mayPress(control, scope, null)).sort(inOrder);
}

// Returns a test of whether the text at an index of one copy is in a block that the other copy has in other words, or not at all.
function swappedIn(view, other) {
  const there = new Map(other.texts.map(({ node, data }) => [node, data]));
  const isSwapped = ({ node, data }) => there.get(node) !== data && (!node.isConnected || node.data !== data || view.isLatest);
  const blocks = new Set(view.texts.filter((text) => !text.isKept && isSwapped(text)).map(({ block }) => block));
  return (index) => blocks.has(view.texts[index]?.block) && !view.texts[index].isKept;
}

// Returns the run of such texts that begins at `start`: where it ends, and its words.
function runAt(start, view, belongs) {
  let end = start;
  while (belongs(end)) end++;
  return { end, words: view.texts.slice(start, end).map(({ data }) => data).join("") };
}

// Keeps the post's blocks that a press took out of the page, to be read after the element that stood before them.
function keepSwapped(before, after, isTab, scope) {
  const [isGone, isNew] = [swappedIn(before, after), swappedIn({ ...after, isLatest: true }, before)];
  const copies = [...before.copies].filter(([, copy]) => copy.endText > copy.firstText); // Each comes after its children.
  for (let start = 0, gone; start < before.texts.length; start = gone.end + 1) {
    gone = runAt(start, before, isGone);
    const anchor = gone.words && copies.findLast(([, copy]) => copy.endText === start)?.[0];
    if (!after.copies.has(anchor)) continue;
    const inside = copies.map(([, copy]) => copy).filter((copy) => start <= copy.firstText && copy.endText <= gone.end);
    const outermost = inside.reduceRight((all, copy) => (all[0]?.firstText < copy.endText ? all : [copy, ...all]), []);
    const come = runAt(after.copies.get(anchor).endText, after, isNew);
    const isTeaser = !isTab && lettersIn(come.words).startsWith(lettersIn(gone.words));
    const versions = kept.swapped.get(anchor) ?? new Map();
    if (!isTeaser && isQuoted(gone.words, scope)) versions.set(gone.words, outermost);
    versions.delete(come.words);
    kept.swapped.set(anchor, versions);
  }
}

function* bring(controls, scope, before) {
  for (const control of controls) {
    if (!control.isConnected) continue;
    before ??= lookAgain();
    const label = labelOf(control);
    control.scrollIntoView({ block: "center", behavior: "instant" });
    yield WAIT;
    const changes = watch.changes;
    press(control);
    yield WAIT;
    if (watch.changes === changes && spent.add(control)) continue; // It has brought nothing.
    const [after, isSame] = [lookAgain(), control.isConnected && takesRoom(control) && labelOf(control) === label];
    keepSwapped(before, after, isSame, scope);
    const loadsMore = isSame && !isSwitch(control) && after.size > before.size && before.texts.every(({ node }) => node.isConnected);
    if (!loadsMore) spent.add(control);
    before = null;
  }
}

// The first letters of the lost text that an element keeps in an attribute, if it does.
function lostTextIn(element, { lostLetters }) {
  const values = [...element.attributes].filter(({ name }) => name.startsWith("data-")).map(({ value }) => value);
  const starts = values.map((value) => lettersIn(value.replace(/<[^<>]*>|&#?\w+;/g, "")).slice(0, PIECE));
  return starts.find((start) => start.length === PIECE && lostLetters.includes(start));
}

// The marks from whose attribute a script may make a popover. Footnotes are shown so.
function findPopoverOpeners(scope) {
  const isMark = (element) => !spent.has(element) && !element.closest("pre") && textIn(element).length < LONGEST_LABEL;
  return [...scope.body.querySelectorAll("a, button, span, sup")].filter((each) => lostTextIn(each, scope) && isMark(each) && takesRoom(each));
}

// Opens a mark's popover and closes it again. What it showed is read after the page's other text, as footnotes are.
function* readPopover(mark, scope) {
  spent.add(mark);
  const [before, start] = [lookAgain().copies, lostTextIn(mark, scope)];
  // Scrolling may bring other things into view, such as a part of the menu.
  const isPopover = (element) => !before.has(element) && before.has(parentOf(element)) && lettersIn(textIn(element)).includes(start);
  const added = () => [...lookAgain().copies].filter(([element, copy]) => copy.size && isPopover(element));
  if (scope.hasPointer) yield* hoverOver(mark, scope);
  let shown = added();
  if (!shown.length && mayPress(mark, scope, null)) {
    press(mark);
    yield WAIT;
    shown = added();
  }
  mark.blur();
  yield { ...WAIT, point: [0, 0] };
  const closedAgain = shown.filter(([element]) => !element.isConnected).map(([, copy]) => copy);
  kept.swapped.set(document.body, (kept.swapped.get(document.body) ?? new Map()).set(mark, closedAgain));
}

// Returns the text of a ::before or an ::after. What follows a slash in its `content` is for screen readers.
function textDrawnBy(element, pseudo) {
  const style = getComputedStyle(element, pseudo);
  if (!style.content.includes('"') || style.display === "none" || !hasInk(style, false) || isIllegible(element, style)) return "";
  const strings = style.content.split('" / "')[0].concat('"').matchAll(/(?<!url\()"((?:[^"\\]|\\.)*)"/g);
  return [...strings].map((found) => found[1].replace(/\\a ?/g, "\n").replace(/\\(.)/g, "$1")).join("");
}

// Notes the lost text that a style sheet draws. The text beside it must be the source's too, so no ornament counts.
function findDrawnText(lostText, { body }) {
  const lost = withoutSpaces(lostText);
  const drawnBy = (element, pseudo, inPlace) => {
    const text = textDrawnBy(element, pseudo);
    const whole = text.trim() && inPlace(withoutSpaces(text), withoutSpaces(element.textContent));
    return lettersIn(whole) && lost.includes(whole) ? text : "";
  };
  for (const element of body.querySelectorAll("*")) {
    const before = drawnBy(element, "::before", (drawn, own) => drawn + own.slice(0, PIECE));
    const after = drawnBy(element, "::after", (drawn, own) => own.slice(-PIECE) + drawn);
    if (before || after) kept.drawn.set(element, { before, after });
  }
}

function* openAll(request) {
  const { is_thorough: isThorough, lacks_script: lacksScript } = request;
  const scope = { ...scopeOf(request), isThorough, lacksScript, hasPointer: !matchMedia("(hover: none)").matches };
  Object.assign(scope, { hovered: new Set(), ticked: [] });
  const [address, drawn] = [location.href, kept.drawn.size];
  if (isThorough && request.lost_text) findDrawnText(request.lost_text, scope);
  const closed = [...(request.is_on_phone ? flatten(last.rules) : last).closed].filter((each) => hidesThePost(each, scope));
  const bringers = bringersAt(request.places, scope);
  const openers = isThorough ? findPopoverOpeners(scope) : [];
  if (!closed.length && !bringers.length && !openers.length) return kept.drawn.size > drawn;
  scope.groups = new Set(closed.map(parentOf));
  const atFirst = lookAgain();
  for (const each of closed) yield* openClosed(each, scope);
  for (const opener of openers) yield* readPopover(opener, scope);
  yield* bring(bringers.filter((control) => !spent.has(control)), scope, closed.length || openers.length ? null : atFirst);
  for (const label of scope.ticked) press(label); // A checkbox may be one of the post's own tasks.
  if (scope.hovered.size) yield { ...WAIT, point: [0, 0] };
  if (location.href !== address) history.replaceState(history.state, "", address);
  // What is open now is read as it is, so that a wall which hides it later is still seen.
  const now = lookAgain();
  for (const element of kept.fullest.keys()) if (!now.closed.has(element)) kept.fullest.delete(element);
  return now.html !== atFirst.html || kept.drawn.size > drawn || request.is_on_phone;
}

// Takes the next step. A search begins anew. The last answer says whether the page may now read differently.
function pressOn(request) {
  const search = parseJson(request);
  if (search.blocks) pressing = openAll(search);
  const { value, done } = unheard(() => pressing.next());
  return toPlainJson(done ? { hasChanged: value } : value);
}
