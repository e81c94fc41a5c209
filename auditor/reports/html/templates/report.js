// Adds search, filters and copying. The report can be read without any of it.
"use strict";

document.documentElement.classList.add("scripted");

const search = document.getElementById("search");
const buttons = [...document.querySelectorAll("button[aria-pressed]")];
const filterNames = [...new Set(buttons.map((button) => button.name))];

// Unicode does not take these letters apart into a plain letter and an accent.
const PLAIN_LETTERS = { ł: "l", ø: "o", đ: "d", ð: "d", ħ: "h", ŧ: "t", ı: "i", ß: "ss", æ: "ae", œ: "oe", þ: "th", ς: "σ" };

// Case, accents and the shapes of quotes and dashes make no difference to a search.
const fold = (text) =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\p{M}'‘’ʼ"“”„«»]/gu, "")
    .replace(/\P{ASCII}/gu, (letter) => PLAIN_LETTERS[letter] ?? letter)
    .replace(/\p{Pd}+/gu, "-")
    .replace(/\s+/g, " ")
    .trim();

const posts = [...document.querySelectorAll(".post")].map((element) => {
  const searched = element.querySelectorAll(":scope > summary, .what, .message, .accept code, .facts dd");
  const text = fold([...searched].map((part) => part.textContent).join(" "));
  return { element, text, title: fold(element.querySelector(".who b").textContent), values: JSON.parse(element.dataset.filters) };
});

// The filters in force. The address keeps them after its "#", as in #verdict=gone&q=tides.
let chosen = new URLSearchParams();

// Choices within one filter add up, and each further filter narrows the list.
function failedFilters(post) {
  const fails = (name) => chosen.has(name) && !chosen.getAll(name).some((value) => post.values[name].includes(value));
  return filterNames.filter(fails);
}

function applyFilters() {
  const words = fold(chosen.get("q") ?? "").split(/\s+/);
  const counts = new Map();
  let shown = 0;
  for (const post of posts) {
    const isFound = words.every((word) => post.text.includes(word));
    const failed = failedFilters(post);
    const isShown = isFound && !failed.length;
    if (post.element.hidden === isShown) post.element.hidden = !isShown;
    if (isShown) shown++;
    // A choice counts the posts that pass every filter but its own.
    for (const name of filterNames) {
      if (!isFound || failed.some((other) => other !== name)) continue;
      for (const value of post.values[name]) counts.set(`${name}=${value}`, (counts.get(`${name}=${value}`) ?? 0) + 1);
    }
  }
  for (const button of buttons) showChoice(button, counts.get(`${button.name}=${button.value}`) ?? 0);
  showTally(shown);
  sortByTitle(fold(chosen.get("q") ?? ""));
}

// A title of common words would be lost among the posts that have those words somewhere.
function sortByTitle(query) {
  const rank = ({ title }) => (!query || title === query ? 0 : title.includes(query) ? 1 : 2);
  const list = document.querySelector(".posts");
  const wanted = posts.toSorted((one, other) => rank(one) - rank(other)).map(({ element }) => element);
  if (wanted.some((element, index) => list.children[index] !== element)) list.append(...wanted);
}

function showChoice(button, count) {
  button.disabled = false;
  button.setAttribute("aria-pressed", chosen.getAll(button.name).includes(button.value));
  button.classList.toggle("is-empty", !count);
  button.querySelector("b")?.replaceChildren(count);
}

function showTally(shown) {
  const tally = document.getElementById("tally");
  const all = `${posts.length} ${tally.dataset.noun}${posts.length === 1 ? "" : "s"}`;
  const isFiltered = String(chosen) !== "";
  tally.textContent = isFiltered ? `Showing ${shown} of ${all}.` : `${all}.`;
  document.getElementById("clear").hidden = !isFiltered;
}

function choose(name, values) {
  chosen.delete(name);
  for (const value of values) chosen.append(name, value);
  applyFilters();
  history.replaceState(null, "", `#${chosen}`);
}

function toggle({ name, value }) {
  const values = chosen.getAll(name);
  choose(name, values.includes(value) ? values.filter((each) => each !== value) : [...values, value]);
  if (name === "shared") document.getElementById("tally").scrollIntoView();
}

function clearFilters() {
  chosen = new URLSearchParams();
  search.value = "";
  choose("q", []);
  search.focus();
}

// The address holds either filters or a place, such as #post-3.
function followAddress() {
  const place = document.getElementById(location.hash.slice(1));
  chosen = new URLSearchParams(place ? "" : location.hash.slice(1));
  search.value = chosen.get("q") ?? "";
  applyFilters();
  if (place) goTo(place);
}

function goTo(place) {
  if (place.closest(".post[hidden]")) clearFilters();
  for (let holder = place.closest("details"); holder; holder = holder.parentElement.closest("details")) {
    holder.open = true;
  }
  place.scrollIntoView();
  (place.querySelector(":scope > summary") ?? place).focus({ preventScroll: true });
}

async function copyAcceptLine(button) {
  const line = button.previousElementSibling;
  getSelection().selectAllChildren(line);
  try {
    await navigator.clipboard.writeText(line.textContent);
    button.textContent = "Copied";
  } catch {
    button.textContent = "Press Ctrl+C"; // A page served over plain HTTP has no clipboard. The line is selected.
  }
}

function onClick(event) {
  const control = event.target.closest("button, a[href^='#']");
  if (!control) return;
  if (control.matches("[aria-pressed]")) toggle(control);
  else if (control.matches("#clear")) clearFilters();
  else if (control.matches(".copy")) copyAcceptLine(control);
  else {
    event.preventDefault(); // Following the link would replace the filters in the address.
    goTo(document.getElementById(control.hash.slice(1)));
  }
}

function onKey(event) {
  const picture = document.querySelector(".picture[open]");
  if (picture && event.key === "Escape") picture.open = false;
  else if (picture && (event.key === "Tab" || event.key === "/")) {
    event.preventDefault(); // All else lies behind the picture, where the focus could not be seen.
    picture.querySelector("summary").focus();
  } else if (event.key === "/" && event.target !== search && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    search.focus();
  }
}

// A report that went to standard output learns its own name only when it is opened.
function nameThisFile() {
  const path = decodeURIComponent(location.pathname).replace(/^\/(?=[a-z]:)/i, "");
  if (location.protocol !== "file:" || /["$`\\!%\p{Cc}]/u.test(path)) return; // A shell would obey these within quotes.
  for (const line of document.querySelectorAll(".accept code")) {
    line.textContent = line.textContent.replace(document.body.dataset.unnamedFile, `"${path}"`);
  }
}

// Paper cannot be unfolded.
function openForPrint() {
  const closed = [...document.querySelectorAll(".post:not([open]), .aside:not([open]), .shared details:not([open])")];
  for (const each of closed) each.open = true;
  addEventListener("afterprint", () => closed.forEach((each) => (each.open = false)), { once: true });
}

addEventListener("beforeprint", openForPrint);
if (posts.length) {
  document.addEventListener("click", onClick);
  document.addEventListener("keydown", onKey);
  search.addEventListener("input", () => choose("q", search.value ? [search.value] : []));
  window.addEventListener("hashchange", followAddress);
  followAddress();
  nameThisFile();
}
