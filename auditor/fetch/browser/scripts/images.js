// Reports how far the post's own images have loaded, and starts those that wait for a reader to come near.

const LAZY_ATTRIBUTE = /^data-.*(?:src|srcset|original|lazy|url|image|img)$/;
const STAND_IN_NAME = /(?:placeholder|loading|loader|lazy|blank|spinner|spacer|transparent)[^/]*$/i;
const STAND_IN_PIXELS = 64; // A blurred preview is no wider than this.
const ADDRESS_CHARACTERS = 8000; // Servers take no longer address, so only a `data:` address is cut.

const imagesByNumber = new Map();

function numberOfImage(image) {
  imagesByNumber.set(numberOf(image), image);
  return numberOf(image);
}

const isStandIn = (address) => /^(data:|about:|#|$)/.test(address) || STAND_IN_NAME.test(address);

// Whether a lazy loader has yet to put the real picture in place of a stand-in.
function awaitsLazyLoader(image) {
  const isLazy = (name) => LAZY_ATTRIBUTE.test(name) && /[./]/.test(image.getAttribute(name));
  const wanted = image.getAttributeNames().filter(isLazy).map((name) => image.getAttribute(name));
  const written = image.getAttribute("src") ?? "";
  // Some loaders leave the real address in `src`, and cover it with a stand-in in `srcset`.
  if (written && !isStandIn(written) && image.srcset && isStandIn(image.srcset)) return true;
  if (!wanted.length || wanted.includes(written) || wanted.includes(image.srcset)) return false;
  const isSmall = image.complete && image.naturalWidth > 0 && image.naturalWidth <= STAND_IN_PIXELS;
  return isStandIn(image.currentSrc || written) || isSmall;
}

// False only if it is certain that none of the page's scripts runs.
function hasWorkingScript() {
  const scripts = [...document.scripts].filter(isRunnable);
  const isGone = (script) => [404, 410].includes(performance.getEntriesByName(script.src)[0]?.responseStatus);
  return scripts.length ? !scripts.every(isGone) : watch.hasRunScript;
}

// Chromium leaves `currentSrc` relative when a security policy has blocked it, so a link resolves it.
function addressOf(image) {
  const link = document.createElement("a");
  const written = image.currentSrc || image.getAttribute("src")?.trim();
  if (written) link.href = written;
  return link.href;
}

function describeImage(image) {
  if (image.loading === "lazy") image.loading = "eager";
  const hasSources = image.srcset || image.parentNode?.localName === "picture";
  return {
    address: addressOf(image).slice(0, ADDRESS_CHARACTERS),
    isComplete: image.complete,
    handlesErrors: image.hasAttribute("onerror"),
    pixels: Math.max(image.naturalWidth, image.naturalHeight),
    awaitsLazyLoader: awaitsLazyLoader(image) && !(hasSources && !image.complete),
  };
}

function readImages(request) {
  const { numbers, reveal } = parseJson(request);
  imagesByNumber.get(reveal)?.scrollIntoView({ block: "center", behavior: "instant" });
  const images = {};
  for (const number of numbers) {
    if (imagesByNumber.has(number)) images[number] = describeImage(imagesByNumber.get(number));
  }
  return toJson({ images, hasWorkingScript: hasWorkingScript() });
}

// Makes the request that the image made, with the same referrer. Returns its size, or 0 if it fails again.
function requestImageAgain(number) {
  const image = imagesByNumber.get(number);
  const copy = document.createElement("img");
  copy.referrerPolicy = image.referrerPolicy;
  copy.crossOrigin = image.crossOrigin;
  copy.src = addressOf(image);
  return copy.decode().then(() => Math.max(copy.naturalWidth, copy.naturalHeight), () => 0);
}
