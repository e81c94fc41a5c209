// Finds the text that a box cuts off, below or at its sides, where no scrolling brings it into view.

const UNCLIPPED = { top: -Infinity, bottom: Infinity, owner: null };
const CAROUSEL = /carousel|slide|swiper|slick|splide|glide|flickity|marquee|ticker/i;
const WORD_OR_IDEOGRAPH = /[\u3000-\u9fff]|[^\s\u3000-\u9fff]+/g;

function scrollsInside(element, style) {
  const height = element.clientHeight;
  return /auto|scroll/.test(style.overflowY) && element.scrollHeight > height + 2 && height > 20;
}

// A dialog's scroll lock hides nothing: the box fills the window, and scrolls again once the dialog is closed.
function isScrollLock(element, style) {
  return Math.abs(element.clientHeight - innerHeight) <= 2 && (style.position === "fixed" || isOverlaid(element));
}

// Returns the band of the window, from top to bottom, outside which this element's content is cut off.
function clipWithin(element, style, outer) {
  const escapes = style.position === "fixed"
    || (style.position === "absolute" && outer.owner && !outer.owner.contains(element.offsetParent));
  const clip = escapes ? UNCLIPPED : outer;
  const isRoot = element === document.documentElement || element === document.body;
  if (style.overflowY === "visible" || isRoot || /^(inline|contents)$/.test(style.display)) return clip;
  if (style.contentVisibility === "auto") return clip; // Off screen, its size is a guess.
  if (element.clientWidth <= 1 && element.getClientRects().length) return { top: 0, bottom: 0, owner: element };
  if (element.scrollHeight <= element.clientHeight + 2) return clip;
  const box = element.getBoundingClientRect();
  if (scrollsInside(element, style) || isScrollLock(element, style)) {
    return box.top < clip.bottom && clip.top < clip.bottom ? UNCLIPPED : clip;
  }
  return { top: Math.max(clip.top, box.top), bottom: Math.min(clip.bottom, box.bottom), owner: element };
}

function isInside(box, clip) {
  return clip.top < clip.bottom && box.top + box.height / 2 <= clip.bottom && box.bottom > clip.top;
}

function unclippedText(node, clip) {
  if (clip === UNCLIPPED || !node.data.trim()) return node.data;
  const range = document.createRange();
  const showsUpTo = (length) => {
    range.setStart(node, 0);
    range.setEnd(node, length);
    const lines = range.getClientRects();
    return lines.length === 0 || isInside(lines[lines.length - 1], clip);
  };
  if (showsUpTo(node.length)) return node.data;
  let [shown, cut] = [0, node.length];
  while (cut - shown > 1) {
    const middle = (shown + cut) >> 1;
    if (showsUpTo(middle)) shown = middle;
    else cut = middle;
  }
  return node.data.slice(0, shown);
}

// Returns the left and right edges outside which this element's content is cut off, or null if there are none.
function sidesWithin(element, style, outer) {
  if (outer && mayComeIntoView(element, style, outer)) return null;
  if (!/hidden|clip/.test(style.overflowX) || /^(inline|contents)$/.test(style.display)) return outer;
  const isRoot = element === document.documentElement || element === document.body;
  const box = isRoot ? document.documentElement : element;
  if (Math.max(element.scrollWidth, box.scrollWidth) <= box.clientWidth + 2) return outer;
  if (isCarousel(element) || isCarousel(element.parentElement)) return null;
  // A phone zooms out to a page that is too wide, and its window is then wider than the page's root.
  const { left, right } = isRoot ? { left: -scrollX, right: innerWidth - scrollX } : box.getBoundingClientRect();
  return { left: Math.max(left, outer?.left ?? left), right: Math.min(right, outer?.right ?? right) };
}

const isCarousel = (element) => CAROUSEL.test(element?.getAttribute("class") ?? "");

// A box that scrolls, moves, or waits wholly outside is a slide or a drawer. A table's last columns are none of these.
function mayComeIntoView(element, style, sides) {
  if (/auto|scroll/.test(style.overflowX) || /absolute|fixed/.test(style.position) || isCarousel(element)) return true;
  if (style.transform !== "none" || style.translate !== "none" || style.animationName !== "none") return true;
  if (/^(inline|contents)$/.test(style.display) || element.parentElement?.closest("table")) return false;
  const box = element.getBoundingClientRect();
  return box.width > 0 && (box.left >= sides.right - 1 || box.right <= sides.left + 1);
}

// Returns the words of `text`, which begins the node, of which some part lies between the sides.
function textBetween(sides, node, text) {
  if (!sides || !text.trim()) return text;
  const range = document.createRange();
  const boxOf = (start, end) => (range.setStart(node, start), range.setEnd(node, end), range.getBoundingClientRect());
  const whole = boxOf(0, text.length);
  if (!whole.width || (whole.left >= sides.left && whole.right <= sides.right)) return text;
  return text.replace(WORD_OR_IDEOGRAPH, (word, start) => {
    const box = boxOf(start, start + word.length);
    return box.left < sides.right && box.right > sides.left ? word : "";
  });
}
