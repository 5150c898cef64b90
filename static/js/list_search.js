// The search box over the shop's shelves and the spell list. The server puts slips right.
import { $, $$, onRequest, parse } from "./dom.js";

let pause;
let corrected = {};

function matching(text) {
  const words = text.toLowerCase().split(" ").map((word) => word.replace(/e?s$/, ""));
  return $$(".ware").filter((ware) => words.every((word) => ware.dataset.words.includes(word)));
}

function filter() {
  const box = $("#ware-search");
  if (!box) return;
  const isCorrected = corrected.typed === box.value && corrected.url === box.dataset.url;
  const found = new Set(matching(isCorrected ? corrected.meant : box.value));
  for (const ware of $$(".ware")) ware.hidden = !found.has(ware);
  const note = isCorrected && found.size ? `Showing “${corrected.meant}”.` : "";
  if ($("#search-note").textContent !== note) $("#search-note").textContent = note;
}

async function askWhatWasMeant({ value: typed, dataset: { url } }) {
  const answer = await fetch(`${url}?${new URLSearchParams({ q: typed })}`, { redirect: "error" }).catch(() => null);
  if (!answer?.ok) return;
  const meant = parse(await answer.text()).textContent.trim();
  if ($("#ware-search")?.value !== typed) return;
  corrected = { typed, meant, url };
}

export function search(box) {
  clearTimeout(pause);
  // Until the answer comes, the shelves stay as they were, and don't flash that there is nothing.
  if (matching(box.value).length) filter();
  else pause = setTimeout(() => askWhatWasMeant(box).finally(filter), 150);
}

onRequest("after:swap", filter);
