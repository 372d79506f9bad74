"use strict";
const senses = JSON.parse(document.getElementById("senses").textContent);
const card = document.getElementById("card");
const words = [...document.querySelectorAll("button[data-word]")];
let open = null;

// Text goes in through textContent alone, so that it can never become markup.
function add(tag, text, properties = {}) {
  card.append(Object.assign(document.createElement(tag), { textContent: text }, properties));
}

const percent = (share) => `${Math.round(100 * share)}%`;

function show(word) {
  open?.classList.remove("open");
  open = word;
  card.hidden = !word;
  if (!word) return;
  word.classList.add("open");
  const [source, [[label, lemma, pos, confidence, sense], ...alternatives]] = JSON.parse(word.dataset.word);
  card.replaceChildren();
  add("h2", `${lemma} → ${label}`);
  add("p", `${pos.toLowerCase()} · confidence ${percent(confidence)} · ${source}`, { className: "faint" });
  if (sense !== null) {
    const [tag, synset, lemmas, english, romanian] = senses[sense];
    add("p", english);
    if (romanian) add("p", romanian, { lang: "ro" });
    add("p", `${tag} · ${synset} · ${lemmas}`, { className: "faint" });
  }
  if (alternatives.length) add("h3", "Alternatives");
  for (const [other, otherLemma, , share, otherSense] of alternatives) {
    add("p", `${other}${otherLemma === lemma ? "" : ` (${otherLemma})`} ${percent(share)}`);
    if (otherSense !== null) add("p", senses[otherSense][3], { className: "faint" });
  }
}

for (const type of ["mouseover", "focusin", "click"]) {
  document.addEventListener(type, (event) => {
    const word = event.target.closest("button[data-word]");
    if (word || (type === "click" && !card.contains(event.target))) show(word);
  });
}

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") show(null);
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (step && !event.altKey) words[words.indexOf(document.activeElement) + step]?.focus();
});
