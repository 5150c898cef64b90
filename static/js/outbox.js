// Taps are kept on the device until they are answered, so that closing the tab loses none.
import { $, on, onRequest, parse, stored, storedKeys } from "./dom.js";
import { showToast } from "./notices.js";

// After this long the game has moved on, so they aren't sent without asking.
const STALE_MS = 15 * 60 * 1000;
const PREFIX = `tap:${document.body.dataset.seat}:`;
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
const count = (taps) => `${taps} ${taps === 1 ? "tap" : "taps"}`;
let order = 0, sending = 0, sent = 0;
const refusals = [];

export const hasFile = ({ body }) => [...body.values()].some((value) => value instanceof File);

export function keep({ origin, pressed, request }) {
  // Notes keep a draft of their own, and a file can't be stored.
  if (origin.matches("[data-notes], [data-kept]") || hasFile(request)) return;
  const label = (pressed.getAttribute("aria-label") ?? (pressed.matches("form") ? $("button", pressed) : pressed)?.textContent ?? "").replace(/\s+/g, " ").trim();
  const tap = { url: request.action, fields: [...request.body], label: label.slice(0, 40), at: Date.now(), order: order++ };
  stored(PREFIX + request.body.get("key"), JSON.stringify(tap));
}

const waiting = () =>
  storedKeys(PREFIX)
    .map((key) => ({ key, ...JSON.parse(stored(key)) }))
    .sort((a, b) => a.at - b.at || a.order - b.order);

// Each goes with the key that it had, so one that did arrive changes nothing.
function send(taps) {
  for (const { url, fields, label } of taps) {
    const form = make("form");
    form.setAttribute("hx-post", url);
    form.dataset.kept = label;
    form.append(...fields.map(([name, value]) => make("input", { type: "hidden", name, value })));
    $("#taps").append(form);
    htmx.process(form);
    sending++;
    form.requestSubmit();
  }
}

onRequest("finally:request", ({ origin, pressed, request, response, text }) => {
  if (!pressed || !response) return;
  stored(PREFIX + request.body.get("key"), null);
  if (!origin.matches("[data-kept]")) return;
  if (response.status < 400) sent++;
  else refusals.push(`“${origin.dataset.kept}” was waiting, and wasn't done. ${$("p", parse(text))?.textContent ?? ""}`);
  if (--sending) return;
  const lines = sent ? [`Sent ${count(sent)} from before this page was closed.`, ...refusals] : refusals;
  const report = make("div");
  report.append(...lines.map((textContent) => make("p", { textContent })));
  showToast(report, refusals.length ? "problem" : "message", 20);
});

let stale;
on("click", "[data-outbox]", (button) => {
  $("#toast").replaceChildren();
  if (button.dataset.outbox === "send") send(stale);
  else for (const { key } of stale) stored(key, null);
});

export function sendWhatWasKept() {
  const taps = waiting();
  if (!taps.length || Date.now() - taps[0].at < STALE_MS) return send(taps);
  stale = taps;
  const question = $("#stale-taps").content.cloneNode(true);
  const when = new Date(taps[0].at).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  $("p", question).textContent = `${count(taps.length)} from ${when} may never have arrived: ${taps.map((tap) => tap.label).join(", ")}.`;
  showToast(question, "problem");
}
