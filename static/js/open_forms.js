// An open form that lists targets fetches them again when the table moves on, and names any ticked
// one that has gone.
import { $$, onRequest } from "./dom.js";
import { revision } from "./live.js";
import { showProblem } from "./notices.js";

let shown = revision;

onRequest("before:swap", (ctx) => (ctx.ticked = $$("[name=targets]:checked + b", ctx.target)));

onRequest("after:swap", ({ sourceEvent, ticked = [], target }) => {
  const gone = ticked.filter((name) => !name.isConnected).map((name) => name.textContent);
  if (sourceEvent?.type === "moved" && gone.length && target.isConnected) {
    // Naming a field keeps the message from fading.
    showProblem(target.closest("form"), `No longer a target: ${gone.join(", ")}.`, "gone");
  }
});

// Not after a swap, since the move may have left the page itself untouched.
onRequest("finally:request", () => {
  if (shown === revision) return;
  shown = revision;
  document.body.dispatchEvent(new Event("moved"));
});
