// Keeps a list of the page's timers, so that they can be fired ahead of their time. Until then they run as usual.

const FRAME = 16; // Milliseconds, as all times here are.
const MAX_POLLS = 5; // In one run, a timer that asks for the same address more often is left to real time.
const MAX_BUSY_FRAMES = 200; // A page that is still at work after so many never rests.
const MAX_JUMPS = 3; // A feed has no end.
// An animation would be fired thousands of times. After so many firings in one run, it gets this period.
const TIMER_PACE = { firings: 300, period: 250 };
const FRAME_PACE = { firings: 10, period: 1000 };

const clock = { skipped: 0, timers: new Map(), turn: null, messages: 0, busyFrames: 0, unseenAt: -Infinity };
const requests = { open: 0, isNew: false, lead: 0, lastAt: 0 };
const newRun = (id) => ({ id, firings: new Map(), asked: new Map(), pollers: new Set(), jumps: 0 });
let run = newRun(0);

const pageNow = () => realNow() + clock.skipped;
const count = (counts, key) => counts.set(key, (counts.get(key) ?? 0) + 1).get(key);

// A turn is one task of the page's. Its `lead` says how much sooner it came than it would have for a reader.
function beginTurn(timer) {
  const lead = timer ? Math.max(timer.realDue - realNow(), 0) : 0;
  const turn = { kind: timer && kindOf(timer), lead, script: document.currentScript };
  nextTask().then(() => clock.turn === turn && (clock.turn = null));
  return (clock.turn = turn);
}

function thisTurn() {
  const script = document.currentScript; // The parser may run several scripts in one task.
  return clock.turn && (!script || script === clock.turn.script) ? clock.turn : beginTurn();
}

// A timer's kind is the same each time that a loop sets it, even with a delay that varies a little.
const kindOf = (timer) => (timer.kind ??= `${Math.round(Math.log2(timer.delay))} ${timer.source}`);

function addTimer({ source, call, delay, start, cancel, key = Number, repeats = false, pace = TIMER_PACE }) {
  const turn = thisTurn();
  const timer = { source, delay, pace, turn, setAt: pageNow(), realDue: realNow() + turn.lead + delay };
  timer.fire = () => {
    beginTurn(timer);
    if (repeats) Object.assign(timer, { setAt: pageNow(), realDue: timer.realDue + delay });
    else timer.cancel();
    call();
  };
  const id = start(timer.fire, delay);
  timer.cancel = () => clock.timers.delete(key(id)) && cancel(id);
  clock.timers.set(key(id), timer);
  return id;
}

const timerSetter = (start, repeats) => (source, delay, ...values) => {
  const call = () => (typeof source === "function" ? source.apply(window, values) : (0, eval)(source));
  return addTimer({ source, call, delay: Math.max(delay | 0, 0), start, cancel: clearTimeout, repeats });
};

const frameKey = (id) => -id;
window.setTimeout = timerSetter(setTimeout, false);
window.setInterval = timerSetter(setInterval, true);
window.clearTimeout = window.clearInterval = window.cancelIdleCallback = (id) => void clock.timers.get(+id)?.cancel();
window.cancelAnimationFrame = (id) => void clock.timers.get(frameKey(id))?.cancel();
window.requestIdleCallback = (source) => timerSetter(setTimeout)(source, 1, { didTimeout: false, timeRemaining: () => 50 });
window.requestAnimationFrame = (source) => {
  const [call, start, cancel] = [() => source(pageNow()), requestAnimationFrame, cancelAnimationFrame];
  return addTimer({ source, call, delay: FRAME, start, cancel, key: frameKey, pace: FRAME_PACE });
};

performance.now = pageNow;
const realDate = Date.now;
const pageDate = () => realDate() + Math.round(clock.skipped);
Date.now = pageDate;
window.Date = Date.prototype.constructor = new Proxy(Date, {
  construct: (target, values, kind) => Reflect.construct(target, values.length ? values : [pageDate()], kind),
});

// Calls `note` after each call of a method, with its object, its result and its arguments.
function after(owner, name, note) {
  if (!owner?.[name]) return;
  owner[name] = new Proxy(owner[name], {
    apply(method, object, values) {
      const result = Reflect.apply(method, object, values);
      return note(object, result, values) ?? result;
    },
  });
}

// Notes a request, and returns the function to call when it has ended.
function noteRequest(address) {
  const turn = thisTurn();
  turn.hasAsked = true;
  requests.open += 1;
  requests.lastAt = realNow();
  requests.lead = Math.max(requests.lead, turn.lead);
  if (count(run.asked, String(address).split("?")[0]) <= MAX_POLLS) requests.isNew = true;
  else run.pollers.add(turn.kind);
  return () => void (requests.open -= 1);
}

const openedFor = new WeakMap();
after(window, "fetch", (_, reply, [wanted]) => reply.finally(noteRequest(wanted?.url ?? wanted)));
after(XMLHttpRequest.prototype, "open", (request, _, [, address]) => void openedFor.set(request, address));
after(XMLHttpRequest.prototype, "send", (request) => {
  if (request.readyState !== request.DONE) request.addEventListener("loadend", noteRequest(openedFor.get(request)), { once: true });
});

function noteScript(script) {
  if (!script.src || script.noModule) return;
  const end = noteRequest(script.src);
  for (const event of ["load", "error"]) script.addEventListener(event, end, { once: true });
}

// What a worker, a socket, a database or a frame is about to bring cannot be seen, and so takes real time.
const noteUnseen = () => void (clock.unseenAt = realNow());
for (const name of ["Worker", "SharedWorker", "WebSocket", "EventSource"].filter((each) => window[each])) {
  window[name] = new Proxy(window[name], { construct: (...values) => noteUnseen() ?? Reflect.construct(...values) });
}
after(window.IDBFactory?.prototype, "open", noteUnseen);
after(window.CacheStorage?.prototype, "open", noteUnseen);
after(window.Scheduler?.prototype, "postTask", noteUnseen);
document.addEventListener("load", ({ target }) => /frame$/.test(target.localName) && noteUnseen(), true);
after(MessagePort.prototype, "postMessage", () => void (clock.messages += 1)); // React works in such steps.

const departure = { isAllowed: true, hasBegun: false, isPlanned: false };
window.navigation?.addEventListener("navigate", (event) => {
  if (event.destination.sameDocument) return;
  if (departure.isAllowed || !clock.skipped) departure.hasBegun = true;
  else event.preventDefault();
});

// Makes a timer of the browser's own redirect, which a header or a <meta> element may ask for.
function planRefresh(header) {
  const refresh = header || document.querySelector("meta[http-equiv=refresh i]")?.content || "";
  const [, seconds, address] = refresh.match(/^\s*(\d+)[\d.]*[\s;,]+(?:url\s*=\s*)?["']?([^"']*)/i) ?? [];
  const target = address && URL.canParse(address, document.baseURI) && new URL(address, document.baseURI);
  if (departure.isPlanned || !target || !/^http/.test(target.protocol) || target.href === location.href) return;
  departure.isPlanned = true;
  timerSetter(setTimeout)(() => location.replace(target), Math.min(seconds * 1000 - ages().sinceLoad * 1000, 1e9));
}

function dueOf(timer) {
  const { setAt, delay, pace } = timer;
  return setAt + (run.firings.get(kindOf(timer)) >= pace.firings ? Math.max(delay, pace.period) : delay);
}

// A timer that was set along with a request may be its time limit, so it is not fired early while one is open.
function nextTimer(until) {
  let [next, nextDue] = [null, until];
  for (const timer of clock.timers.values()) {
    if (timer.setAt + timer.delay >= nextDue || (timer.turn.hasAsked && requests.open)) continue;
    if (dueOf(timer) < nextDue && !run.pollers.has(kindOf(timer))) [next, nextDue] = [timer, dueOf(timer)];
  }
  return next;
}

async function fireEarly(timer) {
  guard();
  clock.skipped += Math.max(dueOf(timer) - pageNow(), 0);
  count(run.firings, kindOf(timer));
  try {
    timer.fire();
  } catch (error) {
    reportError(error);
  }
  await nextTask();
}

// Lets the page draw a frame, and end any work that it does in steps.
async function comeToRest() {
  for (let messages = -1; messages !== clock.messages; ) {
    messages = clock.messages;
    finishAnimations();
    await nextFrame();
    await nextTask();
    if (messages !== clock.messages && (clock.busyFrames += 1) > MAX_BUSY_FRAMES) return;
  }
}

// Fires the timers of the next seconds in their order. It stops wherever the network must be looked at first.
async function runClock(request) {
  const { id, seconds, patience, mayLeave, refresh, staysAtEnd } = parseJson(request);
  if (id !== run.id) run = newRun(id);
  departure.isAllowed = mayLeave;
  const skipped = clock.skipped;
  const isDone = (!refresh && !canStillChange()) || (await fireUntil(seconds * 1000, patience * 1000, refresh, staysAtEnd));
  const answer = { isDone, skipped: (clock.skipped - skipped) / 1000, lead: requests.lead / 1000 };
  if (departure.hasBegun) await pause(1000); // This document ends meanwhile, unless the next one is slow to come.
  Object.assign(requests, { isNew: false, lead: 0 });
  departure.hasBegun = false;
  return toJson(answer);
}

async function fireUntil(span, patience, refresh, staysAtEnd) {
  planRefresh(refresh);
  const [began, skipped] = [pageNow(), clock.skipped];
  // A challenge's script must not be helped along.
  if (clock.timers.size && showsChallenge()) return pause(patience - ages().age * 1000).then(() => true);
  for (let isAtRest = false; !requests.isNew && !departure.hasBegun; ) {
    const timer = nextTimer(pageNow() + span - (clock.skipped - skipped));
    const unseenFor = (requests.open ? Math.max(clock.unseenAt, requests.lastAt) : clock.unseenAt) + patience - realNow();
    if (timer && timer.setAt > began && !run.firings.has(kindOf(timer))) {
      run.firings.set(kindOf(timer), 0);
      return false; // It may be the time limit of a request that no script can see, such as an `import()`.
    } else if (unseenFor > 0 && !run.hasWaited) {
      await pause(unseenFor);
      run.hasWaited = true;
    } else if (timer) {
      await fireEarly(timer);
      isAtRest = false;
    } else if (!isAtRest) {
      await comeToRest();
      isAtRest = true;
    } else if (staysAtEnd && !isAtEnd() && (run.jumps += 1) <= MAX_JUMPS) {
      jumpToEnd(); // A script has made the page longer.
      [span, isAtRest] = [Math.max(span, clock.skipped - skipped + SCROLL_DELAY), false];
    } else return true;
  }
  return false;
}
