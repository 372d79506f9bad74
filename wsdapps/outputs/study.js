// The facts that page_facts.py packed, and the words that the reader knows or has saved. page.js follows this file.
const $ = (id) => document.getElementById(id);
const language = document.body.dataset.language;
const packed = Uint8Array.from(atob($("facts").textContent), (letter) => letter.charCodeAt(0));
const facts = await new Response(new Response(packed).body.pipeThrough(new DecompressionStream("gzip"))).json();

function noteOn(entry) {
  const [reading, certainty, ...rest] = facts.entries[entry];
  const note = Object.fromEntries(facts.fields.map((name, place) => [name, facts.strings[facts.readings[reading][place]]]));
  const rivals = [];
  while (rest.length) rivals.push({ name: facts.strings[rest.shift()], share: rest.shift(), definition: facts.strings[rest.shift()] });
  return { ...note, certainty: facts.strings[certainty], rivals };
}

// A flash card's columns, as cards.py fills them in. The last one names the card.
function columnsOf(entry) {
  const safe = (text) => text.replace(/[&<>"[\]{}\\]/g, (mark) => `&#${mark.charCodeAt(0)};`);
  const [first, parts, english] = facts.passages.findLast(([start]) => start <= entry);
  const sentence = parts.map((part, place) => (place === 2 * (entry - first) + 1 ? `<u>${safe(part)}</u>` : safe(part)));
  const note = { ...noteOn(entry), english, sentence };
  const filled = (name) => (name === "sentence" ? sentence.join("") : safe(note[name]));
  return facts.columns.map((column) =>
    Object.entries(column).map(([name, markup]) => (note[name] ? markup.replace("%s", () => filled(name)) : "")).join(""),
  );
}

// A map that outlives the page where the browser allows, and is shared with her other pages where it allows that.
class Kept {
  constructor(name) {
    this.key = `wsdapps.${name}`;
    this.map = new Map();
    this.load();
  }

  load() {
    if (!this.failed) this.attempt(() => (this.map = new Map(JSON.parse(localStorage.getItem(this.key)))));
  }

  set(key, value) {
    this.load(); // another tab may have added to it
    value === undefined ? this.map.delete(key) : this.map.set(key, value);
    this.attempt(() => localStorage.setItem(this.key, JSON.stringify([...this.map])));
  }

  attempt(step) {
    try {
      step();
    } catch {
      this.failed = true;
      $("forgetful").hidden = false;
    }
  }
}

const listed = new Set(facts.known); // by --known; what she marks here overrules it
const marked = new Kept(`known.${language}`); // headword: true or false
const saved = new Kept(`saved.${language}`); // a card's name: its headword, meaning and row
const isKnown = (headword) => marked.map.get(headword) ?? listed.has(headword);
const knownWords = () => [...new Set([...listed, ...marked.map.keys()])].filter(isKnown).sort(new Intl.Collator(language).compare);

// Text goes in through textContent alone, so that it can never become markup.
const element = (tag, textContent, properties = {}) => Object.assign(document.createElement(tag), { textContent }, properties);

function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain;charset=utf-8" }));
  element("a", "", { href, download: name }).click();
}

function listWords() {
  const item = (text, remove) => {
    const row = element("li", text);
    const onclick = () => {
      remove();
      (row.nextSibling ?? row.previousSibling ?? $("words")).querySelector("button").focus();
      row.remove();
    };
    row.append(element("button", "×", { onclick, ariaLabel: `Remove ${text}` }));
    return row;
  };
  const cards = [...saved.map].map(([name, card]) => item(`${card.headword}: ${card.meaning}`, () => saved.set(name)));
  const known = knownWords().map((headword) => item(headword, () => marked.set(headword, false)));
  for (const [id, rows] of [["saved", cards], ["known", known]]) {
    $(id).replaceChildren();
    for (const row of rows) $(id).append(row);
    $(`download-${id}`).disabled = !rows.length;
  }
}

$("review").onclick = () => {
  listWords();
  $("words").showModal();
};
$("download-saved").onclick = () => download("saved.anki.txt", facts.header + [...saved.map.values()].map((card) => card.row).join(""));
$("download-known").onclick = () => download("known.txt", knownWords().map((headword) => `${headword}\n`).join(""));
