// How forms behave as they are filled in.
import { $, $$, on, onRequest, stored } from "./dom.js";

on("focusin", "[data-select]", (input) => input.select());

on("keydown", "[data-enter-submits]", (box, event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  box.form.requestSubmit();
});

// Empty a form once it has been taken, unless the next thing is already being typed.
on("wardrum:done", "form[data-reset]", (form, { detail: { request } }) => {
  const boxes = $$("textarea, input:not([type])", form);
  const typed = (text) => text?.replaceAll("\r\n", "\n");
  if (boxes.every((box) => box.value === typed(request.body.get(box.name)))) form.reset();
});

on("wardrum:done", "[data-empties]", (form) => document.getElementById(form.dataset.empties)?.reset());

on("click", "[data-fill]", (button) => (button.form.elements[button.dataset.fill].value = button.value));

for (const box of $$("#menu input")) box.checked = stored(box.id) === "yes";
on("change", "#menu input", (box) => stored(box.id, box.checked ? "yes" : null));

// Every tap says so, since only the server knows whether it will come to a roll.
onRequest("config:request", ({ request }) => {
  if (request.method === "POST" && $("#own-dice")?.checked) request.body.set("own_dice", "always");
});

on("click", "[data-roll]", (button) => {
  button.form.elements.roll.value = button.dataset.roll;
  button.form.requestSubmit();
});

// Move to the next die once no further digit could fit this one.
on("input", ".face", (box) => {
  const face = Number(box.value);
  const sides = Number(box.dataset.sides);
  // Every impossible face shows at once, though the server would name only the first.
  if (box.value && !(face >= 1 && face <= sides)) box.dataset.impossible = "";
  else delete box.dataset.impossible;
  if (face < 1 || face > sides || face * 10 <= sides) return;
  const boxes = $$(".face", box.form);
  boxes[boxes.indexOf(box) + 1]?.focus();
});

// Notes save themselves. A refresh never touches unsaved text, and a draft outlives the page.
const draftKey = (form) => `draft:${form.getAttribute("hx-post")}`;
const unsaved = ({ elements: { text, seen } }) => text.value !== seen.value;

function keepDraft(form) {
  const { text, seen } = form.elements;
  stored(draftKey(form), unsaved(form) ? JSON.stringify([text.value, seen.value]) : null);
  $("[data-state]", form).textContent = unsaved(form) ? "Not saved yet" : "Saved";
}

function restoreDrafts() {
  for (const form of $$("[data-notes]")) {
    const [text, seen] = JSON.parse(stored(draftKey(form)) ?? "[]");
    if (text === undefined) continue;
    if (text !== form.elements.text.value) {
      form.elements.text.value = text;
      form.elements.seen.value = seen;
      htmx.process(form);
      form.requestSubmit();
    }
    keepDraft(form);
  }
}

htmx.registerExtension("notes", {
  htmx_before_morph_node(form, { newNode }) {
    if (!form.matches?.("[data-notes]")) return true;
    const { text, seen } = form.elements;
    const theirs = $("[name=seen]", newNode).value;
    if (!unsaved(form) && text.value !== theirs) {
      const { selectionStart, selectionEnd } = text;
      text.value = seen.value = theirs;
      text.setSelectionRange(selectionStart, selectionEnd);
    }
    return false;
  },
});

// A save may have waited behind my previous one, which is then what it builds on.
onRequest("before:request", ({ origin, request }) => {
  if (origin?.matches("[data-notes]")) request.body.set("seen", origin.elements.seen.value);
});

onRequest("after:request", ({ origin, request, response }) => {
  if (!origin?.matches("[data-notes]") || response.status !== 200) return;
  origin.elements.seen.value = request.body.get("text").replaceAll("\r\n", "\n");
  keepDraft(origin);
});

on("input", "[data-notes]", keepDraft);

on("click", "[data-keep]", (button) => {
  const { form } = button;
  const { text, seen } = form.elements;
  const { theirs } = $("[data-theirs]", form).dataset;
  text.value = { mine: text.value, theirs, both: `${theirs}\n\n${text.value}` }[button.dataset.keep];
  seen.value = theirs;
  form.requestSubmit();
});

document.addEventListener("wardrum:visit", restoreDrafts);
restoreDrafts();
