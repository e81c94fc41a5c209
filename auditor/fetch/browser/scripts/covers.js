// Finds the text that lies under something which a reader can neither close nor scroll away from.

const OPAQUE = 0.9; // Text shows through a thinner veil.
const LEAST_COVER_PIXELS = 40; // Anything narrower or lower is an ornament.
const CONTROLS = "button, summary, label, iframe, [role=button], [onclick], [class*=close i], [class*=dismiss i], " +
  "input:is([type=button i], [type=submit i], [type=checkbox i]), a:is([href^='#'], [href^='javascript:' i])";
const TYPED_FIELDS = "input:is(:not([type]), [type=text i], [type=email i], [type=password i])";

const isOutOfFlow = (style) => style.position === "fixed" || style.position === "absolute";
const isShown = (element) => element.checkVisibility({ visibilityProperty: true, opacityProperty: true });
const holds = (box, { x, y }) => box.left <= x && x < box.right && box.top <= y && y < box.bottom;

function hidesWhatIsBehind(style) {
  if (style.visibility !== "visible" || style.mixBlendMode !== "normal" || style.maskImage !== "none") return false;
  if (/blur\(([\d.]+)px/.exec(style.backdropFilter)?.[1] >= 4) return true;
  const isSolidGradient = /^[\w-]+gradient/.test(style.backgroundImage) && !/rgba|\//.test(style.backgroundImage);
  return (isSolidGradient ? 1 : parseColour(style.backgroundColor)[3] / 255) * style.opacity >= OPAQUE;
}

// Each opaque box that is laid over the page or under it, with the panel that it is a part of.
function findLayers(holders) {
  const layers = [];
  const add = (element, panel, isPinned, box) => {
    const isSolid = () => [...ancestorsOf(element)].every((each) => getComputedStyle(each).opacity >= OPAQUE);
    const isLarge = Math.min(box.width, box.height) >= LEAST_COVER_PIXELS;
    if (isLarge && isSolid()) layers.push({ element, panel, isPinned, box });
  };
  function addGenerated(element, panel) {
    for (const style of ["::before", "::after"].map((pseudo) => getComputedStyle(element, pseudo))) {
      if (style.content === "none" || style.display === "none" || !isOutOfFlow(style)) continue;
      const isPinned = style.position === "fixed";
      const box = isPinned ? new DOMRect(0, 0, innerWidth, innerHeight) : element.getBoundingClientRect();
      if (hidesWhatIsBehind(style)) add(element, panel, isPinned, box);
    }
  }
  function visit(element, panel, isPinned) {
    const style = getComputedStyle(element);
    if (style.display === "none" || style.display === "inline" || element.localName === "pre") return;
    if (holders.has(element)) {
      if (element.childElementCount > 1 || element === document.body) addGenerated(element, null);
    } else if (panel || isOutOfFlow(style)) {
      panel ??= element;
      isPinned ||= style.position === "fixed";
      if (hidesWhatIsBehind(style)) return add(element, panel, isPinned, element.getBoundingClientRect());
      if (panel === element) addGenerated(element, panel);
    }
    for (const child of element.children) visit(child, panel, isPinned);
  }
  visit(document.documentElement, null, false);
  return layers;
}

// No dialog is ever answered, so whatever could be clicked may close it. A link leaves, and a form wants something first.
function mayClose(element) {
  if (element.form?.querySelector(TYPED_FIELDS) && element.type === "submit") return false;
  const isClickable = () => getComputedStyle(element).cursor === "pointer" && !element.closest("a[href]");
  return (element.matches(CONTROLS) || isClickable()) && isShown(element);
}

// A drawer's button stands beside it, in a header or a sidebar that holds nothing of the post.
function widgetAround(panel, holders) {
  let widget = panel;
  while (widget?.parentElement && !holders.has(widget.parentElement)) widget = widget.parentElement;
  return widget;
}

function canBeClosed({ panel, isPinned }, layers, holders) {
  if (panel?.matches(`${CONSENT}, :modal, :popover-open`) || panel?.shadowRoot) return true;
  // A dialog often stands beside its backdrop, and not inside it.
  const beside = isPinned ? layers.filter((each) => each.isPinned && holds(each.box, windowCentre())) : [];
  const dialogs = isPinned ? document.querySelectorAll(`dialog, [role=dialog], [aria-modal=true], ${CONSENT}`) : [];
  const panels = [panel, ...beside.map((each) => each.panel), ...dialogs].filter((each) => each && !each.querySelector("h1 ~ p"));
  return [...panels, widgetAround(panel, holders)].some((each) => each && [each, ...each.querySelectorAll("*")].some(mayClose));
}

const windowCentre = () => ({ x: innerWidth / 2, y: innerHeight / 2 });

function middleOf(node) {
  const range = document.createRange();
  range.selectNodeContents(node);
  const lines = range.getClientRects();
  const line = lines[lines.length >> 1];
  return line?.width ? { x: line.left + line.width / 2, y: line.top + line.height / 2 } : null;
}

// Where a point would stand in the window, once the page is scrolled to bring it as near to the middle as it goes.
function atBestScroll({ x, y }) {
  const top = Math.min(Math.max(y + scrollY - innerHeight / 2, 0), pageHeight() - innerHeight);
  return { x, y: y + scrollY - Math.max(top, 0) };
}

// "over" or "under", or null if the layer is not at the text's place.
function stacking(layer, node) {
  const point = middleOf(node);
  const stack = point ? document.elementsFromPoint(point.x, point.y) : [];
  const [ofLayer, ofText] = [stack.indexOf(layer.element), stack.indexOf(node.parentElement)];
  return ofLayer < 0 || ofText < 0 ? null : ofLayer < ofText ? "over" : "under";
}

function staysOver(layer, node) {
  return [0.5, 0.05, 0.95].every((height) => {
    node.parentElement?.scrollIntoView({ block: "center", behavior: "instant" });
    scrollTo({ top: scrollY + (middleOf(node)?.y ?? 0) - height * innerHeight, behavior: "instant" });
    const order = stacking(layer, node);
    layer.isUnder ||= order === "under";
    return order === "over";
  });
}

// Returns those of the texts that are covered. One text stands for its block, which is enough to find a panel.
function findCovered(texts) {
  const samples = new Map();
  for (const { node, block } of texts) if (node.length > (samples.get(block)?.length ?? 0)) samples.set(block, node);
  const holders = new Set();
  for (const block of samples.keys()) {
    for (let each = block; each && !holders.has(each); each = parentOf(each)) holders.add(each);
  }
  const layers = findLayers(holders);
  const points = layers.length ? [...samples].map(([block, node]) => ({ block, node, point: middleOf(node) })) : [];
  const suspectsOf = ({ isPinned, box }) =>
    points.filter(({ point }) => point && holds(box, isPinned ? atBestScroll(point) : point));
  const covered = new Set();
  for (const [layer, suspects] of layers.map((each) => [each, suspectsOf(each)])) {
    if (!suspects.length || canBeClosed(layer, layers, holders)) continue;
    const { style } = layer.element;
    const written = style.pointerEvents;
    style.pointerEvents = "auto"; // A layer that lets clicks through hides as much as any other.
    for (const { block, node } of suspects) {
      if (!layer.isUnder && !covered.has(block) && staysOver(layer, node)) covered.add(block);
    }
    style.pointerEvents = written;
  }
  return new Set(texts.filter(({ block }) => covered.has(block)));
}
