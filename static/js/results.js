// Real dice, typed on the line that they are for. Only devices that roll their own load this.
import { $, $$, on, onRequest } from "./dom.js";
import { press } from "./keys.js";
import { refresh } from "./live.js";
import { showProblem } from "./notices.js";
import { pickOnly, step } from "./picks.js";
import { holdKeysDuring } from "./type_ahead.js";

const BOX = "[data-room]";
const PASSES = { p: true, "+": true, m: false };
// An Enter that comes this soon after such a key is habit, and isn't for the next line.
const HABIT_MS = 1500;
let statedAt = -Infinity;
const SIDEWAYS = { ArrowLeft: -1, ArrowRight: 1 };
const UP_AND_DOWN = { ArrowUp: -1, ArrowDown: 1 };
// After a tap on one of these, the next thing typed is the marked line's result.
const LEADS_ON = "#now, #round, #undo, #redo, #dialog, .results";

const isOn = () => $("#own-dice").checked;
const boxesOf = (root) => (root ? $$(BOX, root) : []);
const isEmpty = (form) => boxesOf(form).every((box) => !box.value.trim());
const isPicking = () => $("[name=who][form=picks]:checked");
const askedFor = () => $(".asked > form");
const openForm = () => askedFor() ?? $(".results[open] > form");

onRequest("config:request", (ctx) => {
  if (!isOn()) return;
  const { origin, request } = ctx;
  request.headers["Wardrum-Own-Dice"] = "yes";
  if (request.method !== "POST") return;
  ctx.leadsOn = Boolean(origin.closest(LEADS_ON));
  const line = origin.closest(".results");
  if (line) pickOnly([]);
  ctx.diceSlot = line ? $(".asked", line) : origin.closest("#now, #round") && $("#now > .asked");
  if (ctx.diceSlot) request.body.set("in_place", "yes");
  if (ctx.pressed && (ctx.diceSlot || origin.matches("#undo, #redo"))) holdKeysDuring(ctx);
});

// Which line is open, and where the focus is

function open(line) {
  const parts = line ? [line.previousElementSibling, line] : [];
  for (const was of $$(".now-list > [open]")) if (!parts.includes(was)) was.removeAttribute("open");
  for (const part of parts) part.toggleAttribute("open", true);
}

function enter(box) {
  if (!box) return;
  const line = box.closest(".now-list > .results");
  if (line) open(line);
  box.focus({ preventScroll: true });
  // The frame has to lay the page out anyway.
  requestAnimationFrame(() => {
    for (const part of [line?.previousElementSibling, box.form, box]) part?.scrollIntoView({ block: "nearest" });
  });
}

on("click", "[data-opens-results]", (button) => {
  const line = button.closest(".now-line").nextElementSibling;
  enter($(`.asked ${BOX}`, line) ?? $(BOX, line));
});

onRequest("before:swap", (ctx) => (ctx.typedIn = $(`${BOX}:focus:not(:placeholder-shown)`)));

onRequest("finally:request", ({ leadsOn, response, typedIn, origin }) => {
  if (response?.status !== 200 || !$(".tracker") || $("dialog[open]")) return;
  const focused = document.activeElement;
  const typing = focused.matches("input:not([type=checkbox]), textarea, select");
  // News from another device leaves alone whatever is being typed.
  const line = $(".now-list > .results[open]");
  const inUse = line && (line.contains(focused) || !isEmpty(line) || $(".asked > form", line));
  if (inUse && !leadsOn) return;
  const marked = $(".now-line[aria-current] + .results");
  open(marked);
  // Its line was done by someone else, so the rest of the number mustn't go to the next.
  if (typedIn && !leadsOn && !typedIn.isConnected) return;
  // On a touch screen the focus would bring up the keypad, over the fight.
  if (matchMedia("(pointer: coarse)").matches || (typing && !focused.matches(BOX))) return;
  // The next digits are an amount for whoever is picked.
  if (isPicking()) return;
  const isIdle = origin?.id === "refreshes" && focused.matches("body, main, #now, #now-list, [data-own-dice]");
  if (leadsOn || isIdle || origin?.matches("a")) enter(boxesOf(askedFor() ?? marked)[0]);
});

// A line can change, or go, while its dice are being typed

const typedOn = (line) => boxesOf(line).map((box) => box.value.trim()).filter(Boolean).join(", ");

onRequest("before:swap", (ctx) => {
  if (ctx.leadsOn || ctx.visit) return;
  const begun = $$(".results").filter((line) => typedOn(line) || $(".asked > form", line));
  ctx.begun = begun.map((line) => ({ line, aim: line.dataset.aim, typed: typedOn(line) }));
});

onRequest("after:swap", ({ begun = [] }) => {
  for (const { line, aim, typed } of begun) {
    if (!line.isConnected) {
      showProblem(null, "That roll is no longer due." + (typed && ` What you typed (${typed}) wasn't used.`));
    } else if (line.dataset.aim !== aim) {
      const change = `This was “${aim}”, and is now “${line.dataset.aim}”.`;
      showProblem($(".asked > form", line) ?? $("form", line), change + (typed && ` What you typed (${typed}) is kept.`), "changed");
    }
  }
});

// Keys

function send(form, button = $(".main", form)) {
  form.requestSubmit(button);
}

/** One key for "it passes" or "it misses". Returns whether this box has a use for that. */
function state(box, passes) {
  const { form } = box;
  const button = $(`[name=outcome][value=${passes ? "success" : "failure"}]`, form);
  if (button) {
    statedAt = performance.now();
    send(form, button);
  } else if (box.matches("[data-takes-outcome]")) {
    box.value = passes ? "+" : "-";
    statedAt = performance.now();
    if (nextBox(box)) enter(nextBox(box));
    else send(form);
  } else {
    return false;
  }
  return true;
}

function nextBox(box) {
  const boxes = boxesOf(box.form);
  return boxes[boxes.indexOf(box) + 1];
}

/** Returns whether the key has been dealt with, and so isn't to be typed. */
function handle(box, key, repeated) {
  const { form } = box;
  const words = box.value.split(/[ ,.]+/).filter(Boolean).length;
  const next = nextBox(box);
  const isHabit = key === "Enter" && !words && performance.now() - statedAt < HABIT_MS;
  statedAt = -Infinity;
  if (isHabit) return true;
  if (key in UP_AND_DOWN) {
    const all = boxesOf(box.closest(".asked") ?? box.closest("#now-list, .results"));
    enter(all[all.indexOf(box) + UP_AND_DOWN[key]]);
  } else if (key === "Enter") {
    // An attack left empty misses, but any other roll would be made by the app.
    if (words && next && !next.value && !form.matches("[data-attacks]")) enter(next);
    else if (!repeated) send(form);
  } else if (key === " " && !isEmpty(form)) {
    if (words && words < box.dataset.room) return false;
    if (!next) return !words;
    enter(next);
  } else if (words) {
    return false;
  } else if (key in PASSES) {
    return repeated || state(box, PASSES[key]);
  } else {
    return isEmpty(form) && !$("#no-keys:checked") && shortcut(form, key, repeated);
  }
  return true;
}

/** Until something is typed, the page's other keys work from a box. */
function shortcut(form, key, repeated) {
  if (key in SIDEWAYS && $(".tracker")) step(SIDEWAYS[key], { adding: false });
  // D would tick the line off, when it is more likely the start of "d6".
  else if (!/^[a-ce-z ?/]$/.test(key)) return false;
  else if (repeated) return true;
  else if (key === "r" || (form === askedFor() && [" ", "n"].includes(key))) send(form);
  else press(key === " " ? "Space" : key);
  return true;
}

// Before keys.js has its turn, which takes a digit for the amount.
document.addEventListener("keydown", (event) => {
  if (!event.key || event.ctrlKey || event.metaKey || event.altKey || $("dialog[open]")) return;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  let box = event.target.closest(BOX);
  const isFree = !event.target.matches("input:not([type=checkbox]), textarea, select") && !$("#no-keys:checked");
  if (!box && isFree && (/^[*=pm+-]$/.test(key) || (/^\d$/.test(key) && !isPicking()))) {
    enter((box = boxesOf(openForm())[0]));
  }
  if (!box || key === "Escape") return;
  event.stopPropagation();
  if (handle(box, key, event.repeat)) event.preventDefault();
}, true);

// The page that is showing was drawn without the boxes.
const redraw = () => $(".at-fight, .results") && refresh(true);
on("change", "#own-dice", redraw);
const href = new URL("../css/results.css", import.meta.url);
document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href, onload: redraw }));
