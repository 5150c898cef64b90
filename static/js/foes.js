// The tracker's box for adding foes: suggestions from the bestiary, and room for what is pasted.
import { $, on, onRequest } from "./dom.js";
import { clearProblems } from "./notices.js";

const LONGEST = 200;
const MOST_ROWS = 6;
let pause;

async function suggest(box) {
  const hints = $("#foes-hints");
  const text = box.value;
  let html = "";
  if (hints && text && text.length <= LONGEST) {
    const answer = await fetch(`${hints.dataset.url}?${new URLSearchParams({ text })}`, { redirect: "error" }).catch(() => null);
    if (answer?.ok) html = await answer.text();
  }
  if (hints && box.value === text) hints.innerHTML = html.trim();
}

function fit(box) {
  box.rows = 1;
  while (box.value && box.rows < MOST_ROWS && box.scrollHeight > box.clientHeight) box.rows += 1;
}

// A refresh puts the box back to one row.
onRequest("after:swap", () => $("#foes-text")?.value && fit($("#foes-text")));
on("reset", "#add-foes", (form) => (form.elements.text.rows = 1));

on("input", "#foes-text", (box) => {
  fit(box);
  clearProblems(box.form); // Its answers were to the old text.
  clearTimeout(pause);
  pause = setTimeout(suggest, 150, box);
});

on("click", "#foes-hints button", ({ value }) => {
  const box = $("#foes-text");
  box.value = value;
  box.focus();
  fit(box);
  suggest(box);
});

for (const type of ["submit", "reset"]) {
  on(type, "#add-foes", () => {
    clearTimeout(pause);
    $("#foes-hints").replaceChildren();
  });
}
