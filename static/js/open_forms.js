// An open form is fetched again when the table moves on. This says what that has changed in it.
import { $, $$, on, onRequest } from "./dom.js";
import { closeEditor } from "./editors.js";
import { revision } from "./live.js";
import { clearProblems, showProblem } from "./notices.js";

const TEXT = "textarea, input:is(:not([type]), [type=text], [type=number])";
// A finger that was on its way to a button mustn't land on what has taken its place.
const SETTLING_MS = 700;
const typedIn = new WeakSet();
const outlived = new WeakSet();
let shown = revision, refused;

const inFight = (root) => $("[name=in_fight]", root)?.value;

on("input", TEXT, (box) => box.form && typedIn.add(box.form));

/** What a form was for has gone. It closes, unless that would lose some typing. */
export function outlive(part, why) {
  if (!part.isConnected) return;
  const form = part.closest("form");
  const stays = typedIn.has(form);
  if (stays) outlived.add(form);
  else closeEditor(part);
  // Naming a field keeps the message from fading.
  showProblem(stays && form, why, "gone");
}

onRequest("before:swap", (ctx) => {
  const { sourceEvent, target } = ctx;
  const form = sourceEvent?.type === "moved" && target.closest("form");
  if (!form) return;
  const typed = $$(TEXT, target).filter((box) => box.value && box.value !== box.defaultValue);
  ctx.before = { form, typed, ticked: $$("[name=targets]:checked + b", target), fight: inFight(target) };
});

onRequest("after:swap", ({ before }) => {
  if (!before?.form.isConnected) return;
  const { form, typed, ticked, fight } = before;
  if (outlived.delete(form)) clearProblems(form);
  const news = [];
  const now = inFight(form);
  if (fight && now && fight !== now) {
    // A tap that was refused for it has said so already.
    const told = form === refused && $("[data-refusal]", form);
    news.push(told ? told.textContent.trim() : now === "yes" ? "A fight has begun." : "The fight has ended.");
    $(".picker", form)?.animate({ opacity: [0.3, 1], pointerEvents: ["none", "none"] }, SETTLING_MS);
  }
  refused = null;
  const gone = ticked.filter((name) => !name.isConnected).map((name) => name.textContent);
  if (gone.length) news.push(`No longer a target: ${gone.join(", ")}.`);
  const lost = typed.filter((box) => !box.isConnected).map((box) => `“${box.value}”`);
  if (lost.length) news.push(`What you typed no longer applies: ${lost.join(", ")}.`);
  if (news.length) showProblem(form, news.join(" "), "gone");
});

// Not after a swap, since the move may have left the page itself untouched.
onRequest("finally:request", ({ pressed, response }) => {
  const isStale = pressed && response?.status === 409;
  if (isStale) refused = pressed.closest("form");
  else if (shown === revision) return;
  shown = revision;
  document.body.dispatchEvent(new Event("moved"));
});
