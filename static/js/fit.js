// Fits a printed sheet to one page, which only the browser can measure. The type shrinks first,
// then paragraphs run on, and only then is anything cut. Without this, a long sheet takes two pages.

const SIZES = [10, 9.5, 9, 8.5, 8, 7.5, 7]; // In points.
// What a row of a list costs at least, in letters, when parts share the page.
const ROW = 40;

// The largest number up to `most` for which `works` is true, which is left in force.
function largest(most, works) {
  let least = 0;
  while (least < most) {
    const middle = Math.ceil((least + most) / 2);
    if (works(middle)) least = middle;
    else most = middle - 1;
  }
  works(least);
  return least;
}

// A list that is cut by the row, or prose that is cut by the word.
function cuttable(element) {
  const prose = element.matches(".prose");
  const pieces = prose ? element.textContent.match(/\S{1,40}\s*/g) ?? [] : [...element.children];
  const notice = document.createElement(prose ? "b" : "li");
  notice.className = "cut";
  const costs = pieces.map((piece) => (prose ? piece.length : Math.max(piece.textContent.trim().length, ROW)));
  return {
    count: pieces.length,
    cost: costs.reduce((sum, cost) => sum + cost, 0),
    affordable(letters) {
      return costs.filter((cost) => (letters -= cost) >= 0).length;
    },
    show(count) {
      const left = pieces.length - count;
      const shown = pieces.slice(0, count);
      const unit = prose ? (left === 1 ? " word" : " words") : "";
      notice.textContent = `… and ${left.toLocaleString("en")} more${unit}, not printed`;
      element.replaceChildren(...(prose ? [shown.join("")] : shown), ...(left ? [notice] : []));
    },
  };
}

function fit(page) {
  const room = parseFloat(getComputedStyle(page).minHeight);
  const fits = () => page.offsetHeight <= Math.ceil(room);
  const shrink = () => SIZES.some((size) => {
    page.style.fontSize = `${size}pt`;
    return fits();
  });
  if (shrink()) return;
  for (const prose of page.querySelectorAll(".prose")) {
    prose.textContent = prose.textContent.trim().replace(/\s*\n\s*/g, " ¶ ");
  }
  if (shrink()) return;

  // Each part gets the same allowance, so the longest are cut and the short ones stay whole.
  const parts = [...page.querySelectorAll("[data-cut]")].map(cuttable);
  largest(Math.max(0, ...parts.map((part) => part.cost)), (letters) => {
    for (const part of parts) part.show(part.affordable(letters));
    return fits();
  });
  // Then each takes whatever room that left.
  for (const part of parts) {
    largest(part.count, (count) => {
      part.show(count);
      return fits();
    });
  }
}

const frame = document.querySelector(".paper.one-page");
const whole = frame.firstElementChild;

// A script isn't told which paper is in the printer, so there is a page for each, and CSS picks.
function layOut() {
  const pages = ["letter", "a4"].map((paper) => {
    const page = whole.cloneNode(true);
    page.classList.add(paper);
    return page;
  });
  frame.classList.remove("fitted");
  frame.replaceChildren(...pages);
  pages.forEach(fit);
  frame.style.setProperty("--preview", Math.min(1, document.documentElement.clientWidth / frame.offsetWidth));
  frame.classList.add("fitted");
}

layOut();
document.fonts.ready.then(layOut);
