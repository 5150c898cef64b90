// Before iOS 18.3, a tap outside a popover doesn't close it.
import { $$ } from "./dom.js";

// A finger that scrolls ends with `pointercancel`, and leaves it open.
document.addEventListener("pointerup", ({ pointerType, target }) => {
  if (pointerType !== "touch") return;
  // Its own button is about to close it, and would otherwise open it again.
  const toggled = target.closest("[popovertarget]")?.popoverTargetElement;
  for (const popover of $$(":popover-open")) {
    if (popover !== toggled && !popover.contains(target)) popover.hidePopover();
  }
});
