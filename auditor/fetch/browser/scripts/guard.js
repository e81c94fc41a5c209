// The part of the guard in `guard.py` for writes that DevTools cannot stop: a socket's, and those that outlive the tab.

let isGuarded = false;
const guard = () => void (isGuarded = true);

for (const [owner, name] of [[WebSocket.prototype, "send"], [HTMLFormElement.prototype, "submit"]]) {
  owner[name] = new Proxy(owner[name], { apply: (...call) => (isGuarded ? undefined : Reflect.apply(...call)) });
}
addEventListener("submit", (event) => isGuarded && event.target.method !== "dialog" && event.preventDefault(), true);
for (const name of ["pagehide", "visibilitychange"]) {
  addEventListener(name, (event) => isGuarded && event.stopImmediatePropagation(), true);
}

// A write that is held back would freeze a page that waits for it.
XMLHttpRequest.prototype.open = new Proxy(XMLHttpRequest.prototype.open, {
  apply(open, request, values) {
    if ((isGuarded || run.id) && values.length > 2 && !/^get$/i.test(values[0])) values[2] = true;
    return Reflect.apply(open, request, values);
  },
});
