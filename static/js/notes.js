// Notes save themselves. A refresh never touches unsaved text, and a draft outlives the page.
import { $, $$, on, onRequest, stored } from "./dom.js";

const draftKey = (form) => `draft:${form.getAttribute("hx-post")}`;
const unsaved = ({ elements: { text, seen } }) => text.value !== seen.value;

function keepDraft(form) {
  const { text, seen } = form.elements;
  stored(draftKey(form), unsaved(form) ? JSON.stringify([text.value, seen.value]) : null);
  $("[data-state]", form).textContent = unsaved(form) ? "Not saved yet" : "Saved";
}

const restored = new WeakSet();

function restoreDrafts() {
  for (const form of $$("[data-notes]")) {
    if (restored.has(form)) continue;
    restored.add(form);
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

// Back, or a phone put away, comes before the pause in typing that would have saved them.
const saveNow = () => $$("[data-notes]").filter(unsaved).forEach((form) => form.requestSubmit());
document.addEventListener("htmx:before:history:restore", saveNow);
document.addEventListener("visibilitychange", () => document.hidden && saveNow());

onRequest("after:swap", restoreDrafts);
restoreDrafts();
