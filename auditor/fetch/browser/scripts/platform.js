// A platform's rules, applied to the page.

function all(selector) {
  try {
    return [...document.querySelectorAll(selector)];
  } catch {
    return []; // Valid for the checker of platform files, but not in this browser.
  }
}

const anyOf = (selectors) => selectors.flatMap(all);

function findBodies(rules) {
  const found = rules.body.map(all).find((matches) => matches.length) ?? [];
  return rules.isOneOfMany ? found.slice(0, 1) : found;
}

function shows(sign, marker, bodies) {
  const pattern = marker.containing && new RegExp(marker.containing);
  return all(marker.selector).some((element) => {
    if (pattern && !pattern.test(element.textContent.trim())) return false;
    // A post may link to anyone's sign-in page.
    if (sign.startsWith("signed_")) return !bodies.some((body) => body !== element && body.contains(element));
    // Free pages carry a paywall's markup too, hidden.
    const mustBeSeen = /^(wall|sign_in_form)$/.test(sign) && !/^(script|meta|link)$/.test(element.localName);
    return !mustBeSeen || element.checkVisibility({ visibilityProperty: true, opacityProperty: true });
  });
}

function applyRules(candidates) {
  const recognised = candidates.findIndex((rules) => anyOf(rules.recognise).length);
  const chosen = recognised < 0 ? candidates.length - 1 : recognised;
  const rules = candidates[chosen];
  const bodies = findBodies(rules);
  const parts = new Map();
  const mark = (elements, part) => elements.forEach((each) => parts.set(each, `${parts.get(each) ?? ""} ${part}`));
  mark(bodies, "body");
  mark(anyOf(rules.title), "title");
  mark(anyOf(rules.boilerplate), "boilerplate");
  mark(all(":target"), "target");
  const isShown = (sign) => rules.markers[sign].some((marker) => shows(sign, marker, bodies));
  const signs = Object.keys(rules.markers).filter(isShown);
  return {
    chosen,
    parts,
    chrome: new Set(anyOf(rules.chrome)),
    folds: new Set(anyOf(rules.folded)),
    walls: anyOf((rules.markers.wall ?? []).map(({ selector }) => selector)),
    hasBody: bodies.length > 0,
    hasNeighbours: anyOf(rules.neighbours).length > 0,
    signs: signs.join(" "), // Not a list, to which Prototype.js gives a `toJSON` of its own.
  };
}
