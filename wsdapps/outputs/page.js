// Reading. A word is a <b>, its gloss an <i> and its English an <a>; data-w gives the entry that they share.
const [main, bar, card] = [document.querySelector("main"), document.querySelector("nav"), $("card")];
const chapters = [...main.querySelectorAll("details")];
const wide = matchMedia("(min-width: 60rem)");
let shown = null; // the word whose card is up
let held = false; // by a click or a key, so that the passing mouse does not change it
let stop = null; // the one word that Tab reaches

const inOpenChapter = (selector) => chapters.length
  ? chapters.flatMap((chapter) => (chapter.open ? [...chapter.querySelectorAll(selector)] : []))
  : [...main.querySelectorAll(selector)];
const placeOf = (node, selector) => [...node.closest("ruby").querySelectorAll(selector)].indexOf(node);
const glossOf = (word) => word.closest("ruby")?.querySelectorAll("i")[placeOf(word, "b")];
const partsOf = (node) => [...(node.closest("details") ?? main).querySelectorAll(`[data-w="${node.dataset.w}"]`)];
const withGlosses = (parts) => parts.flatMap((part) => [part, (part.matches("b") && glossOf(part)) || []].flat());
const drop = (name) => main.querySelectorAll(`.${name}`).forEach((node) => node.classList.remove(name));

function wordAt(target) {
  if (target.matches("main i")) return target.closest("ruby").querySelectorAll("b")[placeOf(target, "i")];
  if (target.matches("main a")) return partsOf(target).find((part) => part.matches("b"));
  return target.closest("main b") ?? target.closest("main ruby")?.querySelector("b");
}

// Brings the open chapter up to date. The others cost nothing until they are opened.
function paint() {
  const savedWords = new Set([...saved.map.values()].map(({ headword, meaning }) => `${headword}\t${meaning}`));
  for (const line of inOpenChapter(".line > :first-child")) {
    // A screen reader says the line whole, and then offers its words.
    Object.assign(line, { role: "group", ariaLabel: line.textContent.trim() });
    if (line.nextSibling) line.nextSibling.ariaHidden = !$("english").checked;
  }
  let entry = 0;
  for (const word of inOpenChapter("b")) {
    entry = +(word.dataset.w ??= entry + 1); // the markup numbers only those that do not follow on
    const { headword, meaning } = noteOn(entry);
    const gloss = glossOf(word);
    gloss?.classList.toggle("known", isKnown(headword));
    word.classList.toggle("saved", savedWords.has(`${headword}\t${meaning}`));
    word.role = "button";
    word.setAttribute("aria-description", $("glosses").checked && !isKnown(headword) ? meaning : "");
  }
  if (shown) showButtons();
}

// The card

function show(word) {
  drop("lit");
  shown = word;
  card.hidden = !word;
  if (!word) return;
  const parts = partsOf(word);
  for (const part of withGlosses(parts)) part.classList.add("lit");
  const note = noteOn(word.dataset.w);
  const form = parts.filter((part) => part.matches("b")).map((part) => part.textContent).join(" ");
  const line = (className, ...content) => {
    const paragraph = element("p", "", { className });
    paragraph.append(...content);
    return paragraph;
  };
  const own = (text) => element("b", text, { lang: language });
  const verdict = [note.kind, note.certainty].filter(Boolean).join(" · ");
  const rows = [
    element("h2", form, { lang: language }),
    note.spelling && line("", "standard spelling: ", own(note.spelling)),
    note.meaning && line("meaning", own(note.lemma), " → ", note.meaning),
    line(note.doubt ? "doubtful" : "faint", verdict),
    note.grammar && line("grammar", note.grammar),
    note.caution && line("doubtful", note.caution),
    note.definition && line("", note.definition),
    note.romanian && element("p", note.romanian, { lang: "ro", className: "faint" }),
    note.rivals.length && element("h3", "Or perhaps"),
    ...note.rivals.map(({ name, share, definition }) => line("rival", `${name} ${share}% `, element("small", definition))),
    note.reference && line("faint reference", note.reference),
  ];
  $("about").replaceChildren(...rows.filter(Boolean));
  $("about").scrollTop = 0;
  showButtons();
}

function showButtons() {
  const { headword, meaning } = noteOn(shown.dataset.w);
  $("know").ariaPressed = isKnown(headword);
  $("save").ariaPressed = saved.map.has(columnsOf(+shown.dataset.w).at(-1));
  $("save").disabled = !meaning;
}

// `touched` is the word, or the piece of English that was tapped.
function open(word, touched = word) {
  show(word);
  held = true;
  for (const part of withGlosses(partsOf(word))) part.classList.add("revealed");
  moveTo(word, touched);
  $("spoken").textContent = [...$("about").querySelectorAll("p:not(.rival, .reference, [lang])")].map((row) => row.textContent).join(". ");
}

function close() {
  if (card.contains(document.activeElement)) shown.focus({ preventScroll: true });
  show(null);
  held = false;
}

function toggleKnown(word) {
  const { headword } = noteOn(word.dataset.w);
  marked.set(headword, !isKnown(headword));
  glossOf(word)?.classList.remove("revealed");
  $("spoken").textContent = `${headword}: ${isKnown(headword) ? "known" : "not known"}`;
  paint();
}

function toggleSaved(word) {
  const { headword, meaning } = noteOn(word.dataset.w);
  if (!meaning) return;
  const columns = columnsOf(+word.dataset.w);
  const name = columns.at(-1);
  saved.set(name, saved.map.has(name) ? undefined : { headword, meaning, row: `${columns.join("\t")}\n` });
  $("spoken").textContent = `${headword}: ${saved.map.has(name) ? "saved" : "not saved"}`;
  paint();
}

// Moving about

// The strip of the window that neither the bar nor the card covers.
function clearing() {
  const bottom = card.hidden || wide.matches ? innerHeight : card.getBoundingClientRect().top;
  return { top: bar.getBoundingClientRect().bottom, bottom };
}

function isInView(node) {
  const { top, bottom, height } = node.getBoundingClientRect();
  return height > 0 && top >= clearing().top && bottom <= clearing().bottom;
}

function makeStop(word) {
  stop?.removeAttribute("tabindex");
  stop = word;
  if (word) word.tabIndex = 0;
}

// Scrolls no more than it takes to clear the word and its gloss, and its line's English too if that fits.
function moveTo(word, touched = word) {
  if (word !== stop) makeStop(word);
  word.focus({ preventScroll: true });
  const { top, bottom } = clearing();
  const own = touched.getBoundingClientRect();
  const ends = [word.closest(".line"), glossOf(word) ?? word].map((node) => node.getBoundingClientRect().bottom);
  const end = Math.max(own.bottom, ends.find((place) => place - own.top < bottom - top - 16) ?? 0);
  scrollBy(0, Math.min(own.top - top - 8, Math.max(0, end - bottom + 8)));
}

function firstInView() {
  const words = inOpenChapter("b");
  const { top } = clearing();
  return words.find((word) => word.getBoundingClientRect().top >= top) ?? words.at(-1);
}

// The nearest word on the next row of the screen, upwards (-1) or downwards (1).
function onNextRow(words, place, step) {
  const box = (word) => word.getClientRects()[0];
  const from = box(words[place]);
  const row = [];
  for (let next = place + step; words[next]; next += step) {
    const isBeside = (other) => Math.abs(box(words[next]).top - other.top) < from.height / 2;
    if (row.length && !isBeside(box(row[0]))) break;
    if (!isBeside(from)) row.push(words[next]);
  }
  const distance = (word) => Math.abs(box(word).left - from.left);
  return row.sort((one, other) => distance(one) - distance(other))[0];
}

// Arriving at a word shows its card, unless she is testing herself.
function arrive(word) {
  held = $("glosses").checked;
  show(held ? word : null);
  moveTo(word);
}

document.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey || $("words").open) return;
  const focused = document.activeElement;
  const word = focused.matches("main b") ? focused : null;
  const isAdrift = focused === document.body || (!focused.closest("nav, aside") && !isInView(focused));
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -1, ArrowDown: 1 }[event.key];
  const letter = event.key.toLowerCase();
  if (event.key === "Escape") return close();
  if (event.key === "Tab") {
    // Carry on from what is in view, and not from where the focus was left.
    const next = stop && isInView(stop) ? stop : firstInView();
    const leavesBar = focused === $("review") && !event.shiftKey && !isInView($("help").firstElementChild);
    if (next && scrollY > 0 && (isAdrift || leavesBar) && isInView(next)) arrive(next);
    else return void (next !== stop && makeStop(next));
  } else if (word && step && !event.shiftKey) {
    const words = inOpenChapter("b");
    const place = words.indexOf(word);
    const next = isAdrift ? firstInView() : /Up|Down/.test(event.key) ? onNextRow(words, place, step) : words[place + step];
    if (!next) return;
    arrive(next);
  } else if (word && (event.key === "Enter" || event.key === " ") && !isAdrift) open(word);
  else if ((word || (shown && card.contains(focused))) && (letter === "k" || letter === "s")) {
    (letter === "k" ? toggleKnown : toggleSaved)(word ?? shown);
  } else return;
  event.preventDefault();
});

document.addEventListener("keyup", (event) => {
  if (event.key === "Tab" && event.target === stop) arrive(stop);
});

document.addEventListener("click", (event) => {
  if (event.target.closest("aside, nav, dialog")) return;
  const word = wordAt(event.target);
  const isSelecting = event.pointerType !== "touch" && event.detail && !getSelection().isCollapsed;
  if (isSelecting) return;
  if (word) open(word, event.target.matches("a") ? event.target : word);
  else close();
});

main.addEventListener("pointerover", (event) => {
  const word = event.pointerType === "mouse" && !event.buttons && wordAt(event.target);
  if (word && !held && wide.matches && $("glosses").checked && !glossOf(word)?.matches(".known")) show(word);
});

// A selection takes the Romanian alone, unless it starts in the English.
main.addEventListener("pointerdown", (event) => main.classList.toggle("from-english", !!event.target.closest(".english")));

$("know").onclick = () => toggleKnown(shown);
$("save").onclick = () => toggleSaved(shown);
$("close").onclick = close;
$("words").onclose = paint;
addEventListener("storage", () => {
  marked.load();
  saved.load();
  paint();
});

for (const id of ["glosses", "english"]) {
  $(id).onchange = () => {
    main.classList.toggle(`no-${id}`, !$(id).checked);
    drop("revealed");
    close();
    paint();
  };
}

// Chapters. The browser keeps one open at a time, and opens the one in which a search finds its text.

const bookmarks = new Kept("bookmarks");
const book = `${document.title}\t${facts.entries.length}`;

function turnTo(chapter) {
  for (const other of chapters) other.open = other === chapter;
  paint();
  scrollBy(0, chapter.getBoundingClientRect().top - clearing().top);
}

for (const [number, chapter] of chapters.entries()) {
  $("chapters").append(element("option", chapter.firstChild.textContent));
  chapter.firstChild.onclick = (event) => {
    if (chapter.open) return;
    event.preventDefault();
    turnTo(chapter);
  };
  chapter.ontoggle = () => {
    if (!chapter.open) return;
    $("chapters").selectedIndex = number;
    bookmarks.set(book, number);
    if (shown && !chapter.contains(shown)) close();
    paint();
  };
}
$("chapters").onchange = () => turnTo(chapters[$("chapters").selectedIndex]);
$("chapters").hidden = !chapters.length;
$("english").parentNode.hidden = !main.querySelector(".english");
bar.hidden = false;
const bookmarked = chapters[bookmarks.map.get(book)];
if (bookmarked && !bookmarked.open) turnTo(bookmarked);
paint();
