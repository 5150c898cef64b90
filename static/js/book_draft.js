// Edits to a book's source stay in this browser until they are saved, whatever else is pressed.
import { $, stored } from "./dom.js";

const form = $("#replace");
const { text, seen } = form.elements;
const key = `draft:${location.pathname}`;
const edition = seen.value;
const refused = "refused" in form.dataset;

function keep(sent) {
  const edited = text.value !== text.defaultValue || refused;
  stored(key, edited ? JSON.stringify({ text: text.value, seen: seen.value, sent }) : null);
}

function restore(draft) {
  const saved = draft.text === text.defaultValue || (draft.sent && draft.sent !== edition);
  if (saved) return stored(key, null);
  text.value = draft.text;
  seen.value = draft.seen; // So the server can tell if the book has been replaced meanwhile.
  $("#unsaved").hidden = false;
}

text.addEventListener("input", () => keep());
form.addEventListener("submit", () => keep(edition));
$("#remove").addEventListener("submit", () => stored(key, null));
$("#unsaved button").addEventListener("click", () => {
  [text.value, seen.value] = [text.defaultValue, edition];
  stored(key, null);
  $("#unsaved").hidden = true;
});

// A refused form comes back with what was typed.
if (stored(key) && refused) keep();
else if (stored(key)) restore(JSON.parse(stored(key)));
