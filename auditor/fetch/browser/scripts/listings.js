// Looks at the post's code as a reader uses it: which way its lines run, and what its copy buttons give.

const RIGHT_TO_LEFT_LETTER = /[\p{Script=Arabic}\p{Script=Hebrew}\p{Script=Syriac}\p{Script=Thaana}]/gu;
const MOST_COPIED = 100_000; // Characters.

function runsRightToLeft(listing) {
  const { direction, unicodeBidi } = getComputedStyle(parentOf(post.texts.find(({ block }) => block === listing).node));
  if (direction !== "rtl" || [unicodeBidi, getComputedStyle(listing).unicodeBidi].includes("plaintext")) return false;
  const letters = lettersIn(listing.textContent);
  return letters.replace(RIGHT_TO_LEFT_LETTER, "").length > letters.length / 2; // Otherwise it is prose in a listing's type.
}

function copyButtonOf(listing, scope) {
  const names = (button) => `${button.getAttribute("class")} ${labelOf(button)}`;
  const copies = (button) => /\bcopy|copy\b|clipboard/i.test(names(button)) && !/link|url/i.test(names(button));
  for (const box of [listing, ...ancestorsOf(listing)].slice(0, LEVELS_AROUND)) {
    if (scope.shared.has(box)) return null;
    const button = [...box.querySelectorAll("button, [role=button], [class*=copy i]")].find((each) => copies(each) && isControl(each));
    if (button) return button.checkVisibility() && isHarmless(button, scope) ? button : null;
  }
  return null;
}

// Chooses one button of each make, at the listing that has the most lines.
function findCopyButtons(listings) {
  const scope = { holders: new Set(), shared: new Set(), walls: last.rules.walls };
  for (const box of listings.flatMap((listing) => [listing, ...ancestorsOf(listing)])) {
    (scope.holders.has(box) ? scope.shared : scope.holders).add(box); // A button in a shared box may be another listing's.
  }
  const byMake = new Map();
  for (const listing of listings.toSorted((one, other) => one.offsetHeight - other.offsetHeight)) {
    const button = copyButtonOf(listing, scope);
    if (button) byMake.set(`${button.localName} ${button.className} ${button.parentNode.localName}`, { listing, button });
  }
  return [...byMake.values()];
}

// From now on, what the page copies goes to `take`, and never to the user's clipboard.
function divertClipboard(take) {
  Object.assign(navigator.clipboard ?? {}, {
    writeText: async (text) => take(text),
    write: async ([item]) => take(await (await item.getType("text/plain")).text()),
  });
  document.execCommand = (command) => {
    if (command !== "copy") return false;
    const event = new ClipboardEvent("copy", { bubbles: true, cancelable: true, clipboardData: new DataTransfer() });
    const field = document.activeElement ?? document.body;
    const selected = field.value?.slice(field.selectionStart, field.selectionEnd) || getSelection().toString();
    take(field.dispatchEvent(event) ? selected : event.clipboardData.getData("text/plain"));
    return true;
  };
}

async function tryCopyButtons() {
  const copied = [];
  for (const { listing, button } of post.copyButtons) {
    let text = null;
    divertClipboard((given) => void (text = String(given).slice(0, MOST_COPIED).toWellFormed()));
    press(button);
    if (text === null) await pause(30);
    if (text !== null) copied.push({ element: numberOf(listing), text });
  }
  return toPlainJson(copied);
}
