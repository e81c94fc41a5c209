// The browser's own, taken before the page's scripts run. Old sites have a `Map` or a `scrollTo` of their own.

const { Map, Node, Promise, Set, performance } = window;
const { getComputedStyle, matchMedia, requestAnimationFrame, scrollTo, setTimeout } = window;
const { parse: parseJson, stringify: toJson } = JSON;

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
