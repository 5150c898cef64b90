// What is understood of gear as it is typed, and the shop's basket.
import { $, $$, on } from "./dom.js";
import { refresh } from "./live.js";
import { clearProblems } from "./notices.js";

let pause;

function question(form) {
  const picked = $$(".understood :checked", form).map(({ name, value }) => [name, value]);
  return String(new URLSearchParams([["things", $("[data-gear]", form).value], ...picked]));
}

async function preview(form) {
  const place = $(".understood", form);
  const query = question(form);
  const url = `${place.dataset.url}?${query}${place.dataset.more ?? ""}`;
  const answer = await fetch(url, { redirect: "error" }).catch(() => null);
  const html = answer?.ok ? await answer.text() : "";
  if (query === question(form)) place.innerHTML = html.trim();
}

on("input", "[data-gear], .understood [type=radio]", ({ form }) => {
  clearProblems(form);
  clearTimeout(pause);
  pause = setTimeout(preview, 200, form);
});
on("reset", ".adding", (form) => $(".understood", form).replaceChildren());

// The basket is kept in the address, from which the server works out the total.
function showBasket(form) {
  const wanted = [...new FormData(form)].filter(([, lots]) => lots);
  history.replaceState(history.state, "", `?${new URLSearchParams(wanted)}`);
  clearProblems(form);
  refresh(true);
}

on("input", ".ware input", ({ form }) => showBasket(form));
on("click", "[data-step]", (button) => {
  const box = $("input", button.parentElement);
  box.value = Math.max(0, (parseInt(box.value) || 0) + Number(button.dataset.step)) || "";
  showBasket(box.form);
});

on("input", "#ware-search", async (box) => (await import("./list_search.js")).search(box));
