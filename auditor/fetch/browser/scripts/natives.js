// The browser's own, taken before the page's scripts run. Old sites have a `Map` or a `scrollTo` of their own.

const { Date, Map, Node, Promise, Proxy, Reflect, Set, URL, WeakMap, performance } = window;
const { getComputedStyle, matchMedia, reportError, scrollTo } = window;
const { cancelAnimationFrame, clearTimeout, requestAnimationFrame, setInterval, setTimeout } = window;
const realNow = performance.now.bind(performance);
const { parse: parseJson, stringify: toJson } = JSON;

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

// Scroll events and observers fire with a frame. A tab in the background may get none.
const nextFrame = () => Promise.race([new Promise(requestAnimationFrame), pause(1000)]);

// Nested timers take 4 ms each, and a message takes no time.
const { port1: inbox, port2: outbox } = new MessageChannel();
const postToSelf = outbox.postMessage.bind(outbox);
const awaitingTasks = [];
inbox.onmessage = () => awaitingTasks.shift()();
const nextTask = () => new Promise((resolve) => postToSelf(awaitingTasks.push(resolve)));
