// A passage too long for the screen gets a button under it, which turns the page.
import { $, on } from "./dom.js";

const atEnd = (leaf) => leaf.scrollTop + leaf.clientHeight >= leaf.scrollHeight - 2;

// At the end it stays, or the second half of a double tap would land on a choice.
function showMore() {
  const [leaf, more] = [$(".leaf"), $("#more")];
  if (!leaf) return;
  more.hidden = leaf.scrollHeight <= leaf.parentElement.clientHeight;
  more.textContent = atEnd(leaf) ? "Top ▴" : "More ▾";
}

on("click", "#more", () => {
  const leaf = $(".leaf");
  leaf.scrollTo({ top: atEnd(leaf) ? 0 : leaf.scrollTop + leaf.clientHeight * 0.85 });
});
for (const type of ["scroll", "resize", "htmx:after:swap"]) addEventListener(type, showMore, true);
document.fonts.addEventListener("loadingdone", showMore);
showMore();
