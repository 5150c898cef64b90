// Popovers, for iOS 16 and others that have none. Only those load this: see old_browsers.js.
import "../vendor/popover/popover.js";

const OPEN = ":popover-open";

// The polyfill marks what is open with a class and an attribute, which a morph would take away.
htmx.registerExtension("popovers", {
  htmx_before_morph_node(element, { newNode }) {
    if (element.classList?.contains(OPEN)) newNode.classList.add(OPEN);
    if (element.popoverTargetElement) newNode.ariaExpanded = element.ariaExpanded;
    return true;
  },
});
