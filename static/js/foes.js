// Suggestions from the bestiary, as the GM types in the tracker's box.
import { $, on } from "./dom.js";
import { clearProblems } from "./notices.js";

const LONGEST = 200;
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

on("input", "#foes-text", (box) => {
  clearProblems(box.form); // Its answers were to the old text.
  clearTimeout(pause);
  pause = setTimeout(suggest, 150, box);
});

on("click", "#foes-hints button", ({ value }) => {
  const box = $("#foes-text");
  box.value = value;
  box.focus();
  suggest(box);
});

for (const type of ["submit", "reset"]) {
  on(type, "#add-foes", () => {
    clearTimeout(pause);
    $("#foes-hints").replaceChildren();
  });
}
