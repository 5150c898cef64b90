// Keys that are pressed while a result is on its way are meant for the line that comes after it.
import { onRequest } from "./dom.js";

const TEXT = "input:not([type=checkbox], [type=radio]), textarea";
let awaited;
let held = [];

export function holdKeysDuring(ctx) {
  awaited = ctx;
}

addEventListener("keydown", (event) => {
  if (!(awaited || held.length) || !event.isTrusted || event.ctrlKey || event.metaKey || event.altKey) return;
  // With no network the wait could be long.
  if (event.key === "Escape") return ([awaited, held] = [null, []]);
  if (!/^(.|Enter|Backspace|Tab|Arrow\w+)$/.test(event.key)) return;
  event.preventDefault();
  event.stopPropagation();
  // A script can't press Tab, but Down does the same among the boxes.
  const key = event.key === "Tab" ? (event.shiftKey ? "ArrowUp" : "ArrowDown") : event.key;
  if (!event.repeat) held.push(key);
}, true);

onRequest("finally:request", (ctx) => {
  if (ctx !== awaited) return;
  // After a refusal the same line is still open, and they weren't meant for that.
  if (!(ctx.response?.status < 400)) held = [];
  awaited = null;
  setTimeout(replay);
});

function replay() {
  if (awaited || !held.length) return;
  const key = held.shift();
  const event = new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true });
  // A key that a script sends types nothing of itself.
  if (document.activeElement.dispatchEvent(event)) type(document.activeElement, key);
  setTimeout(replay);
}

function type(box, key) {
  if (!box.matches(TEXT)) return;
  if (key === "Enter") return box.form?.requestSubmit();
  if (key === "Backspace") box.value = box.value.slice(0, -1);
  else if (key.length === 1) box.setRangeText(key, box.selectionStart, box.selectionEnd, "end");
  box.dispatchEvent(new Event("input", { bubbles: true }));
}
