// What the page says, to the eye and to a screen reader.
import { $, $$, on, onRequest } from "./dom.js";

const MOST_LINES = 4;
const region = $("#spoken");
const heard = new Set();
let standing = [], waiting = [];

function speak(text) {
  // Behind a modal dialog it would be silent.
  const home = $("#real-dice[open]") ?? $("dialog[open]") ?? document.body;
  if (region.parentNode !== home) home.append(region);
  if (waiting.push(text) > 1) return;
  // After any move of the focus, which would cut it short.
  setTimeout(() => region.replaceChildren(...waiting.splice(0).map((text) => Object.assign(document.createElement("p"), { textContent: text }))), 200);
}

function textOf(element) {
  const copy = element.cloneNode(true);
  // Or a 3 and a 4 would be 34.
  for (const die of $$(".die", copy)) die.append(" ");
  return element.dataset.announce || copy.textContent.replace(/\s+/g, " ").trim();
}

function news() {
  const before = standing;
  standing = [...new Set($$("[data-announce]").map(textOf))];
  const fresh = standing.filter((text) => !before.includes(text));
  const mine = $$("[data-mine]").map(textOf);
  const concernsMe = (line) => $("#spoken[data-gm]") || $$(".name", line).some((name) => mine.includes(name.textContent));
  const said = $("#said");
  const lines = [];
  const felt = document.createDocumentFragment();
  for (const entry of [...$$(".entry[id]", $("#news")?.content).reverse(), said].filter(Boolean)) {
    const id = entry.dataset.entry ?? entry.id;
    for (const [at, line] of $$("p", entry.content ?? entry).entries()) {
      if (heard.has(id + ":" + at) || !(entry === said || concernsMe(line))) continue;
      heard.add(id + ":" + at);
      const text = textOf(line);
      const harms = entry !== said && id !== said?.dataset.entry && $(".harm", line);
      if (harms && !$("#spoken[data-gm]") && felt.children.length < MOST_LINES) felt.append(line.cloneNode(true));
      if (!fresh.some((other) => other.startsWith(text.slice(0, -1)))) lines.push(text);
    }
  }
  const more = lines.splice(MOST_LINES).length;
  return { felt, lines: [...lines, ...(more ? [`And ${more} more in the log.`] : []), ...fresh] };
}

onRequest("after:swap", ({ visit, title }) => {
  const { felt, lines } = news();
  // On a phone the log is far down the page, and a blow shouldn't land unnoticed.
  if (!visit && felt.firstChild) showToast(felt, "told", 6);
  (visit ? [title] : lines).forEach(speak);
});
news();

const toast = $("#toast");
let fading;

export function showToast(content, kind, seconds) {
  const box = document.createElement("div");
  box.className = kind;
  box.append(content);
  toast.replaceChildren(box);
  htmx.process(box);
  if (kind !== "told") speak(box.textContent);
  clearTimeout(fading);
  // A question waits for its answer.
  if ($("button", box)) $("button", box).focus();
  else fading = setTimeout(() => toast.replaceChildren(), seconds * 1000);
}

/** In a toast, or at the foot of an open dialog, behind which a toast can't be pressed. */
function showApart(slot, content) {
  if (!slot) return showToast(content, "problem", 12);
  $(":scope > .problem", slot)?.remove();
  const box = Object.assign(document.createElement("div"), { className: "problem mt-2", role: "alert" });
  box.append(content);
  slot.append(box);
  htmx.process(box);
  box.scrollIntoView({ block: "nearest" });
}

/** Put a refusal beside its field if the form has a place for it, and in a toast if not. */
export function showProblem(form, content, field = "") {
  const name = CSS.escape(field);
  const place = form && form.isConnected && ($(`.problem[data-field="${name}"]`, form) ?? $("div.problem:not([data-field])", form));
  const answers = content.querySelector?.("[data-answer]");
  // A button may post somewhere other than its form does, and then the form can't carry the answer.
  const elsewhere = place && answers && answers.getAttribute("hx-post") !== form.getAttribute("hx-post");
  if (!place || elsewhere) return showApart(form && form.closest("dialog[open] .slot"), content);
  place.replaceChildren(content);
  // Here an answer sends the form that asked, as it now stands.
  for (const answer of $$("[data-answer]", place)) answer.replaceWith($("button", answer));
  htmx.process(place);
  const input = field && $(`[name="${name}"]:not([type=hidden]), [name="face:${name}"]`, form);
  input?.setAttribute?.("aria-invalid", "true");
  if (input) input.focus();
  // A message about no one field, with nothing to press, may stop being true.
  if (!field && !$("button", place)) {
    const shown = place.firstChild;
    setTimeout(() => shown.remove(), 10000);
  }
  place.scrollIntoView({ block: "nearest" });
}

export function clearProblems(form) {
  $(".problem", toast)?.remove();
  if (!form) return;
  for (const place of $$("div.problem", form)) place.replaceChildren();
  for (const input of $$("[aria-invalid]", form)) input.removeAttribute("aria-invalid");
}

export const connection = { unsent: 0, offline: false, behind: false };
let slow;

export function showConnection(change) {
  Object.assign(connection, change);
  const notice = $("#connection");
  const taps = `${connection.unsent} ${connection.unsent === 1 ? "tap" : "taps"} waiting to be sent`;
  notice.textContent = connection.unsent ? `${taps}…` : "Reconnecting…";
  if (!connection.unsent && !connection.offline && !connection.behind) {
    notice.hidden = true;
    slow = clearTimeout(slow);
  } else {
    // Most taps are answered before anyone could read this.
    slow ??= setTimeout(() => {
      notice.hidden = false;
      speak(notice.textContent);
    }, 600);
  }
}

if (toast.firstElementChild) showToast(toast.firstElementChild, "message", 12);

on("click", "#toast", (_, event) => event.target.closest("button:not([data-dismiss])") || toast.replaceChildren());
on("keydown", "#toast", (_, { key }) => key === "Escape" && toast.replaceChildren());
on("input", "form:not([data-notes])", (form) => clearProblems(form));
