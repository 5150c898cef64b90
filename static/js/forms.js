// How forms behave as they are filled in.
import { $, $$, on, onRequest, stored } from "./dom.js";
import "./popovers.js";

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

// Only those who roll their own dice download the boxes for them.
const loadResults = () => $("#own-dice")?.checked && import("./results.js");
loadResults();
on("change", "#own-dice", loadResults);
on("click", "[data-own-dice]", () => $("#own-dice").click());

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
