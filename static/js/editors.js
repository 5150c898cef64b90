// Opening and closing editors, and keeping the focus through swaps.
import { $, $$, on, onRequest } from "./dom.js";

const openers = new WeakMap();
const actionOf = (element) => element.id || ["hx-get", "hx-post", "hx-vals"].map((name) => element.getAttribute(name)).join("");
let trail = [], action;

export function closeEditor(element) {
  const slot = element?.closest(".slot");
  if (!slot) return;
  slot.closest("dialog")?.close();
  slot.replaceChildren();
  openers.get(slot)?.focus({ preventScroll: true });
}

onRequest("after:swap", (ctx) => {
  const slot = ctx.target;
  if (!slot.matches?.(".slot")) return;
  if (ctx.request.method === "GET") openers.set(slot, ctx.origin);
  const dialog = slot.closest("dialog");
  if (dialog) dialog.ariaLabel = $("h2", slot)?.textContent;
  if (dialog && !dialog.open) dialog.showModal();
  const first = $(".is-invalid", slot) ?? $("[data-first-focus]", slot) ?? $(".editor :is(input:not([type=hidden]), select, textarea)", slot);
  // A button at the foot of a long form would scroll its title away.
  first?.focus({ preventScroll: first.matches("button") });
  if (first?.dataset.firstFocus !== "caret") first?.select?.();
  // Safari scrolls to it all the same.
  if (dialog && first?.matches("button")) setTimeout(() => (dialog.scrollTop = 0));
});

on("focusin", "*", (at) => {
  action = actionOf(at);
  for (trail = []; at; at = at.parentElement.closest("[id]")) trail.push(at);
});

onRequest("before:swap", (ctx) => (ctx.focused = document.activeElement));

// A control that has gone, or become another, leaves the focus to what held it.
onRequest("finally:swap", ({ focused, visit, pressed }) => {
  const [was, ...around] = trail;
  const gone = was && (!was.isConnected || was.disabled || actionOf(was) !== action);
  if (!visit && !gone && focused !== was) return;
  const next = was === pressed && around.includes($("#now-list")) && $(".now-line[aria-current] .main");
  const twin = action && $$("button", around[0]).find((button) => actionOf(button) === action);
  for (const place of visit ? [$("main")] : [gone ? next || twin : was, ...around]) {
    if (!place) continue;
    if (place.tabIndex < 0) place.tabIndex = -1;
    place.focus({ preventScroll: true });
    if (place === document.activeElement) return;
  }
});

htmx.registerExtension("focus", {
  htmx_before_morph_attr: (element, { attrName }) => attrName !== "tabindex" || element !== document.activeElement,
});

// However it was closed, so that its ids don't linger beside the page's.
$("#dialog").addEventListener("close", ({ target }) => target.open || $("#dialog-slot").replaceChildren());

// Escape is easily pressed, and a long text is hard to type again.
$("#dialog").addEventListener("cancel", (event) => {
  const written = $$("textarea", event.target).some((box) => box.value !== box.defaultValue || box.matches(".is-invalid"));
  if (written && !confirm("Throw away what you typed?")) event.preventDefault();
});

on("click", "[data-open]", (button) => document.getElementById(button.dataset.open).showModal());
on("click", "[data-close]", (button) => (button.closest(".slot") ? closeEditor(button) : button.closest("dialog").close()));
on("click", ".menu > :is(button, [target=_blank])", (item) => item.parentElement.hidePopover());
on("wardrum:done", ".menu form", (form) => form.closest(".menu").hidePopover());
on("keydown", "#page .slot", (slot, event) => event.key === "Escape" && closeEditor(slot));
