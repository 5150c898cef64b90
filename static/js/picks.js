// Picking creatures: by click, by arrow key or by typing.
import { $, $$, on, onRequest } from "./dom.js";
import { showProblem } from "./notices.js";

const BOX = "[name=who][form=picks]";
const boxes = (root) => $$(BOX, root);
const picked = () => $$(`${BOX}:checked`);
const nameOf = (box) => box.getAttribute("aria-label").replace(/, -?\d+ HP.*/, "");
const kindOf = (box) => nameOf(box).replace(/ \d+$/, "");
// Picks stay after an action, to repeat it, until the next pick starts afresh.
let spent = false;
let last;

function show() {
  const output = $("#picked");
  if (!output) return;
  const [first, ...others] = picked();
  const text = others.length ? `${others.length + 1} picked` : first ? nameOf(first) : "None picked";
  // A screen reader hears every write.
  if (output.value !== text) output.value = text;
  output.classList.toggle("some", Boolean(first));
}

export function pickOnly(chosen) {
  for (const box of boxes()) box.checked = chosen.includes(box);
  spent = false;
  show();
}

/** Move the pick along the creatures on the page. */
export function step(by, { adding }) {
  const all = boxes();
  const from = all.indexOf(last);
  last = all.at(from < 0 ? Math.min(by, 0) : (from + by) % all.length);
  if (!last) return;
  pickOnly(adding ? [...picked(), last] : [last]);
  last.focus();
}

/** Who is meant by "14", "w2", "3-7" or "yso". */
function matches(typed) {
  const [, letters, from, to = from] = typed.trim().toLowerCase().match(/^(\D*?)\s*(?:(\d+)(?:-(\d+))?)?$/) ?? [];
  if (!letters && !from) return [];
  const named = boxes().filter((box) => ` ${nameOf(box).toLowerCase()}`.includes(` ${letters}`));
  const numbered = named.filter((box) => {
    const number = Number(nameOf(box).match(/ (\d+)$/)?.[1]);
    return !from || (number >= from && number <= to);
  });
  // A number alone means the commonest kind that has it, and a kind's name those still standing.
  const sizes = {};
  for (const box of named) sizes[kindOf(box)] = (sizes[kindOf(box)] ?? 0) + 1;
  const [kind] = numbered.map(kindOf).sort((a, b) => (letters ? 0 : sizes[b] - sizes[a]));
  return numbered.filter((box) => kindOf(box) === kind && (from || !box.closest(".foe.out")));
}

on("focusin", "#finder", (box) => (box.value = ""));
on("input", "#finder", (box) => pickOnly(box.value.split(",").flatMap(matches)));
on("keydown", "#finder", (box, event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  picked()[0]?.focus();
});
on("focusout", "#finder", (box) => (box.value = ""));

on("click", BOX, (box, event) => {
  const all = boxes();
  const [from, to] = [all.indexOf(last), all.indexOf(box)].sort((a, b) => a - b);
  if (event.shiftKey && from >= 0) pickOnly([...picked(), ...all.slice(from, to + 1)]);
  else if (spent) pickOnly([box]);
  last = box;
});
on("change", BOX, show);

on("click", "[data-pick-all]", (button) => {
  const standing = boxes(button.closest(".group")).filter((box) => !box.closest(".out"));
  pickOnly(!spent && standing.every((box) => box.checked) ? [] : standing);
});

on("click", "[data-tick-all]", (button) => {
  const all = $$("input", button.parentElement);
  const tick = all.some((box) => !box.checked);
  for (const box of all) box.checked = tick;
});

// A pick that has been used doesn't outlast the phase.
on("wardrum:done", "#next, .rail", () => spent && pickOnly([]));

document.addEventListener("click", (event) => {
  if (!event.target.closest("[data-needs-pick]") || picked().length) return;
  event.stopPropagation();
  $("#pick-menu").hidePopover();
  showProblem($("#picks"), "Pick who it is for first.");
}, { capture: true });

on("click", "[data-open-sheet]", (button) => {
  const link = Object.assign(document.createElement("a"), { href: picked()[0].dataset.sheet });
  button.after(link);
  htmx.process(link);
  link.click();
});

onRequest("config:request", ({ origin, request }) => {
  if (spent && origin.matches(".now-line [hx-include]")) request.body.delete("who");
  if (origin.closest("#picks") || origin.matches("[hx-include*=picks]")) spent = true;
  // Out of the box, so that letters are keys again and the next digit replaces the amount.
  if (origin.id === "picks" && $("#amount:focus")) origin.focus({ preventScroll: true });
});

// The marked line that the Now list was last scrolled to.
let followed;

function followMarkedLine() {
  const list = document.getElementById("now-list");
  const marked = list && $("[aria-current]", list);
  // Never under the pointer: a row that moved would take a click meant for another.
  if (!marked || marked === followed || list.matches(":hover")) return;
  followed = marked;
  list.scrollTop = marked.offsetTop - 2 * marked.offsetHeight;
}

onRequest("after:swap", () => {
  // A swap can take away whoever is picked, but picks nobody.
  if (document.getElementById("picked")?.matches(".some")) show();
  // The frame has to lay the page out anyway, so measuring then costs nothing.
  requestAnimationFrame(followMarkedLine);
});
