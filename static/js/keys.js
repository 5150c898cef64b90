// One-key shortcuts. A control names its keys in `data-key`.
import { $, on, onRequest } from "./dom.js";
import { pickOnly, step } from "./picks.js";

const ARROWS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };
const TYPING = "textarea, select, input:not([type=checkbox])";

let tabbed = false;
let spaceTaken = false;
addEventListener("pointerdown", () => (tabbed = false));
// A checkbox toggles, and a button clicks, as Space comes back up.
addEventListener("keyup", (event) => event.key === " " && spaceTaken && event.preventDefault());

// A key that comes hard on the heels of N is meant for the phase that N brings.
let early;
onRequest("finally:request", ({ pressed }) => {
  if (pressed?.id !== "next") return;
  if (early) setTimeout(press, 0, early);
  early = null;
});

export function press(key) {
  if ($("#next[data-busy]") && ["Space", "r", "d", "t", "b"].includes(key)) return Boolean((early = key));
  const control = $(`#page [data-key~="${CSS.escape(key)}"]:not(:disabled)`);
  if (control?.matches(TYPING)) control.focus();
  else control?.click();
  return Boolean(control);
}

function handle(event) {
  const { target, shiftKey } = event;
  const key = event.key === " " ? "Space" : event.key.length === 1 ? event.key.toLowerCase() : event.key;
  if (target.matches(TYPING)) {
    if (key === "Escape") target.blur();
    return target.id === "amount" && key === "h" && !/k$/i.test(target.value) && press(key);
  }
  const amount = $("#amount");
  if (amount && key === "Escape") pickOnly([]);
  // The digit itself lands in the box once it has the focus.
  if (amount && /^\d$/.test(key)) amount.focus();
  if (amount && key in ARROWS && $(".tracker") && !(tabbed && target.matches(".feed"))) {
    step(ARROWS[key], { adding: shiftKey });
    return true;
  }
  // Space is a button's own key for someone who has tabbed to it, but not after a click.
  if (key === "Space" && tabbed && target.matches("button, summary, input")) return false;
  if (key === "Space" && $(".tracker")) {
    if (!event.repeat) press(key);
    return true;
  }
  if (key === "Enter" && (!target.matches("input[name=who]") || !amount?.value)) return target.matches("input[name=who]");
  return !event.repeat && press(key);
}

document.addEventListener("keydown", (event) => {
  const taken = event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey || !event.key;
  const handled = !taken && !$("dialog[open], #no-keys:checked") && handle(event);
  if (handled) event.preventDefault();
  spaceTaken = handled && event.key === " ";
  if (handled || !/^( |Shift|Arrow)/.test(event.key)) tabbed = event.key === "Tab";
});

// After adding foes the keys work again, as the next thing is usually N.
on("wardrum:done", "#add-foes", (form) => form.elements.text.value || (form.contains(document.activeElement) && form.focus()));
