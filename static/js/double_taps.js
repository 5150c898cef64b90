// A double tap is one action. `data-repeats` marks the few controls where two taps mean two.
import { onRequest } from "./dom.js";

const DOUBLE_TAP_MS = 500;
const FINGER_PX = 24;
let last, click, taken, byTouch;

/** Whether this tap only repeats the one before, which is unanswered or a moment old. */
export function isSecondTap(ctx) {
  const { origin, request } = ctx;
  if (origin.matches("[data-notes], [data-kept]")) return false;
  const control = request.submitter ?? origin;
  const tap = { ctx, control, what: `${request.action}?${new URLSearchParams(request.body)}`, at: performance.now() };
  if (control.closest("[data-repeats]")) return Boolean((last = taken = undefined));
  // A form that has just emptied itself no longer sends what it did.
  const same = last && (last.what === tap.what || (last.control === control && origin.matches("[data-reset]")));
  if (same && (!last.answered || tap.at - last.at < DOUBLE_TAP_MS)) return true;
  last = tap;
  taken = click;
  return false;
}

onRequest("finally:request", (ctx) => last?.ctx === ctx && (last.answered = true));
addEventListener("input", () => (last = taken = undefined));
addEventListener("keydown", ({ key }) => key === "Enter" || (last = undefined), true);
// Safari's clicks don't say that they came from a finger.
addEventListener("pointerdown", ({ pointerType }) => (byTouch = pointerType === "touch"), true);

// A quick answer can put another button under the finger, such as "Put out" where "Light" was.
addEventListener("click", (event) => {
  const soon = taken && event.timeStamp - taken.timeStamp < DOUBLE_TAP_MS;
  const near = soon && Math.hypot(event.clientX - taken.clientX, event.clientY - taken.clientY) < FINGER_PX;
  if (near && (event.detail > 1 || (event.detail && byTouch))) {
    event.preventDefault();
    event.stopImmediatePropagation();
    return;
  }
  click = event;
  // Preview, Cancel, Preview is two previews, however quick.
  if (last?.answered && !last.control.contains(event.target)) last = undefined;
}, true);
