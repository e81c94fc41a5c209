// Looks at the post once its text has been read. The Python side says which elements are the post's.

const LIFTING_LIMIT = 6000; // Milliseconds. A loading screen that stays for longer is taken to stay for good.
const ASKING_LIMIT = 2000; // A file that is gone is refused within this time.
const REDRAWING = 300; // A script adapts the page to another screen within this time.
const SAMPLED_PARAGRAPHS = 9;
const BORDERS = ["borderTopWidth", "borderBottomWidth", "borderLeftWidth"];
const TYPE = [
  "fontSize", "fontWeight", "fontStyle", "fontFamily", "fontVariantCaps", "color", "backgroundColor", "backgroundImage",
  "textTransform", "textDecorationLine", "letterSpacing", "textAlign",
];

let post = { texts: [], images: [], lightGrounds: [], changes: 0 };

// Old libraries give arrays a `toJSON` of their own, which would make a string of each.
const toPlainJson = (value) => toJson(value, function (key, each) { return Array.isArray(this[key]) ? this[key] : each; });

// All that could set a block apart from the others, going by the longest of its texts.
function lookOf(block) {
  const nodes = post.texts.filter((text) => text.block === block).map(({ node }) => node);
  const longest = nodes.reduce((one, other) => (other.length > one.length ? other : one));
  const [inner, outer] = [getComputedStyle(parentOf(longest)), getComputedStyle(block)];
  const marks = ["::before", "::after"].map((pseudo) => hasGeneratedContent(block, pseudo));
  return [...TYPE.map((name) => inner[name]), ...BORDERS.map((name) => outer[name]), outer.backgroundColor, ...marks].join();
}

// The longest paragraph may be a bold one, or stand in a box.
function commonest(looks) {
  return looks.find((look) => 2 * looks.filter((other) => other === look).length > looks.length);
}

function isBare(paragraph) {
  const { fontFamily, lineHeight } = getComputedStyle(paragraph);
  return /^"?Times/.test(fontFamily) && lineHeight === "normal" && getComputedStyle(document.body).marginTop === "8px";
}

function lostStyles() {
  const applies = (link) => link.isConnected && link.relList.contains("stylesheet") && matchMedia(link.media || "all").matches;
  return [...watch.failedLinks].filter(applies).map((link) => link.href);
}

function describePlayer(element) {
  const isFrame = element.localName === "iframe";
  const files = element.src ? [element] : [...element.querySelectorAll("source[src]")];
  const addresses = files.map((file) => file.src.slice(0, ADDRESS_CHARACTERS));
  // Of another site's frame, the browser tells only the origin.
  const isRefused = (address) => watch.refusals.some(({ effectiveDirective, blockedURI }) =>
    effectiveDirective === (isFrame ? "frame-src" : "media-src") && `${address}/`.replace(/[?#]/, "/").startsWith(`${blockedURI.replace(/[?#].*|\/$/, "")}/`));
  const isBlocked = addresses.length > 0 && addresses.every(isRefused);
  const isShapeless = element.localName !== "audio" && hasNoSize(element) && !isKeptClosed(element);
  if (!addresses.length || (!isBlocked && !isShapeless && element.readyState)) return [];
  return [{ addresses, is_blocked: isBlocked, has_no_size: isShapeless }];
}

async function findPlayers(hasPolicy) {
  const players = [...document.querySelectorAll("iframe, video, audio")].filter((element) => numbers.has(element));
  const lazy = players.filter((element) => element.loading === "lazy");
  if (lazy.length && (hasPolicy || document.querySelector("meta[http-equiv=content-security-policy i]"))) {
    for (const frame of lazy) frame.loading = "eager"; // A policy refuses a frame only when it starts to load.
    await pause(REDRAWING);
  }
  // Only the site's own frames are worth loading to see whether they are gone.
  const unasked = lazy.filter((frame) => frame.contentDocument?.URL === "about:blank" && frame.src.startsWith(`${location.origin}/`));
  for (const frame of unasked) frame.loading = "eager";
  const isComing = (frame) => frame.contentDocument?.URL === "about:blank";
  for (let waited = 0; waited < ASKING_LIMIT && unasked.some(isComing); waited += 50) await pause(50);
  const isAsking = (each) => each.currentSrc && !each.readyState && each.networkState !== each.NETWORK_NO_SOURCE;
  for (const player of players.filter(isAsking)) player.preload = "metadata";
  for (let waited = 0; waited < ASKING_LIMIT && players.some(isAsking); waited += 50) await pause(50);
  return players.flatMap(describePlayer);
}

async function findLastingCovers() {
  const began = realNow();
  for (;;) {
    const covered = findCovered(post.texts);
    // The page's timers have been run, so only the end of its loading can still lift a screen.
    if (!covered.size || !post.hasClock || document.readyState === "complete" || realNow() - began > LIFTING_LIMIT) {
      return lostRuns(post.texts, (text) => (covered.has(text) ? { kept: "", cause: "covered" } : null));
    }
    await pause(REDRAWING);
    finishAnimations();
  }
}

async function lookAtPost(request) {
  const { blocks, headings, paragraphs, listings, images, canRunScripts, hasPolicy } = parseJson(request);
  askers.isListening = false;
  keepOnPage(); // Some pages reload themselves every few seconds, or when their window changes.
  const wanted = new Set(blocks);
  const texts = last.texts.filter(({ node, block }) => wanted.has(numberOf(block)) && node.isConnected);
  const elements = new Map(texts.map(({ block }) => [numberOf(block), block]));
  const shown = (some) => some.map((number) => elements.get(number)).filter(Boolean);
  const pictures = images.map((number) => imagesByNumber.get(number)).filter(Boolean);
  post = { texts, images: pictures, lightGrounds: isDark() ? [] : groundsOf(pictures), hasClock: canRunScripts && canStillChange() };
  const [paragraph] = shown(paragraphs);
  const prose = commonest(shown(paragraphs).slice(0, SAMPLED_PARAGRAPHS).map(lookOf));
  const code = shown(listings).filter((listing) => listing.isConnected);
  post.copyButtons = canRunScripts ? findCopyButtons([...new Set(code)]) : [];
  const found = {
    plainHeadings: shown(headings).filter((heading) => lookOf(heading) === prose).map(numberOf),
    isBare: Boolean(paragraph) && isBare(paragraph),
    lostStyles: lostStyles(),
    players: canRunScripts ? await findPlayers(hasPolicy) : [],
    unreadable: [...(await findLastingCovers()), ...findPiledBlocks(texts), ...(await findInvisible(pictures)), ...findStuck(texts)],
    wheelAt: prepareWheel(),
    reversedCode: code.filter(runsRightToLeft).map(numberOf),
    hasCopyButtons: post.copyButtons.length > 0,
    askers: { dark: [...askers.dark], phone: [...askers.phone] },
    marks: readMarks(),
    colours: pageColours(),
    fitsTheScreen: fitsTheScreen(),
    mindsTouch: stylesAskFor(/hover|pointer/),
    mayDiffer: { dark: mayHaveDarkScheme(), phone: adaptsToPhones() },
  };
  await null; // The observer has yet to count what was changed here.
  post.changes = watch.changes;
  return toPlainJson(found);
}

// What cannot be read on the screen that is being emulated. A loss counts only once the page has had time to adapt.
async function findUnreadable(request) {
  const { screen, wasSwitched } = parseJson(request);
  function look() {
    finishAnimations();
    if (screen === "dark") return [...lostRuns(post.texts, darkJudge()), ...findVanished(isDark() ? changedByTheDark(post) : post.images)];
    return lostRuns(post.texts, phoneJudge(post.texts));
  }
  const followsScheme = wasSwitched && screen === "dark" && askers.dark.size > 0;
  if (followsScheme) {
    await nextFrame();
    await nextFrame();
    // A script that chose the scheme as the page loaded would have given a dark reader another page than this.
    if (watch.changes === post.changes) return "[]";
  }
  let lost = look();
  for (let tries = 0; lost.length && tries < 2; tries++) {
    if (post.hasClock) await nextFrame().then(() => pause(REDRAWING));
    lost = look();
  }
  return toPlainJson(withoutReplaced(lost));
}
