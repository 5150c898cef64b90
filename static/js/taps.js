// A tap's round trip: it gets a key, waits its turn, is resent until answered, and is shown.
import { $, onRequest, parse } from "./dom.js";
import { isSecondTap } from "./double_taps.js";
import { closeEditor } from "./editors.js";
import { isWanted, refresh } from "./live.js";
import { clearProblems, showConnection, showProblem, showToast } from "./notices.js";
import { outlive } from "./open_forms.js";
import { hasFile, keep } from "./outbox.js";
import { askForChanges } from "./regions.js";

const PATIENCE_MS = 8000;
let unsent = 0;

function newKey() {
  // crypto.randomUUID needs HTTPS, which a LAN doesn't have.
  return [...crypto.getRandomValues(new Uint32Array(4))].map((n) => n.toString(36)).join("");
}

async function fetchUntilAnswered(url, request) {
  for (let pause = 250; ; pause = Math.min(pause * 2, 2000)) {
    try {
      const response = await fetch(url, { ...request, signal: AbortSignal.timeout(PATIENCE_MS) });
      // The body is read here, so that an answer cut off halfway counts as none.
      const body = await response.text();
      if (![408, 502, 503, 504].includes(response.status)) return new Response(body || null, response);
    } catch {
      // No answer. The key makes it safe to ask again.
    }
    await new Promise((resume) => setTimeout(resume, pause));
  }
}

onRequest("config:request", (ctx, event) => {
  const { request } = ctx;
  ctx.origin = ctx.sourceElement;
  ctx.page = location.href;
  if (request.method !== "POST") return;
  // htmx would ask only at the head of the queue, when the outbox already has the tap.
  const declined = ctx.confirm && !confirm(ctx.confirm);
  ctx.confirm = null;
  if (declined || isSecondTap(ctx)) return event.preventDefault();
  if (!request.body.has("key")) request.body.set("key", newKey());
  request.headers["X-CSRFToken"] = document.cookie.match(/wardrum_csrf=([^;]+)/)?.[1];
  request.timeout = 0;
  // A file can take minutes, so it is sent once, and no tap waits behind it.
  if (!hasFile(request)) {
    ctx.fetch = fetchUntilAnswered;
    // A refresh can remove the tapped button while its request waits, so the queue isn't its own.
    ctx.sourceElement = $("#taps");
  }
  if (!ctx.target?.matches(".kept")) Object.assign(ctx, { target: $("#page"), swap: "innerMorph" });
  ctx.pressed = request.submitter ?? ctx.origin;
  if (!ctx.pressed.matches("[data-notes]")) ctx.pressed.dataset.busy = "";
  showConnection({ unsent: ++unsent });
  // Once every listener has had its say in what is sent.
  queueMicrotask(() => keep(ctx));
});

onRequest("finally:request", (ctx) => {
  if (!ctx.pressed) return;
  delete ctx.pressed.dataset.busy;
  showConnection({ unsent: --unsent });
});

// A key can press a control that is out of sight, in a closed menu.
onRequest("before:request", (ctx) => {
  const control = ctx.pressed ?? ctx.origin;
  ctx.isUnseen = control?.closest("[popover]");
  if (ctx.isUnseen) $("#working").hidden = false;
});
onRequest("finally:request", ({ isUnseen }) => isUnseen && ($("#working").hidden = true));

// The outbox would keep them, but only until this device next opens the table.
addEventListener("beforeunload", (event) => $("[data-busy]") && unsent && event.preventDefault());

// The form or button whose action is waiting for real dice.
let asker;

const formOf = (element) => element?.closest("form");
const isTap = (ctx) => ctx.request.method === "POST";
const fromDicePrompt = (ctx) => ctx.origin?.matches("[data-real-dice]");
const startedBy = (ctx) => (fromDicePrompt(ctx) ? asker : ctx.origin);

// Now that it is at the head of the queue, since the taps before it have changed the page.
onRequest("before:request", (ctx) => {
  if (!isTap(ctx)) return;
  ctx.turnsThePage = Boolean(startedBy(ctx)?.closest("[data-turns-page]"));
  if (ctx.target.id === "page" && !ctx.turnsThePage) askForChanges(ctx);
});

onRequest("config:request", (ctx) => {
  if (isTap(ctx)) return;
  if (ctx.target.matches(".slot")) ctx.swap = "innerHTML";
  if (!ctx.sourceElement.matches("a[href]")) return;
  Object.assign(ctx, { target: $("#page"), swap: "innerHTML show:none", visit: true });
  ctx.request.timeout = PATIENCE_MS;
});

onRequest("after:request", (ctx, event) => {
  const { status, headers } = ctx.response;
  if (ctx.hx.redirect) return;
  if (isTap(ctx)) clearProblems(formOf(ctx.origin));
  if (status >= 400) return refused(ctx, event);
  if (status === 202) {
    asker = startedBy(ctx);
    const slot = $("[data-real-dice]", parse(ctx.text)) ? "#real-dice-slot" : "#dialog-slot";
    return Object.assign(ctx, { target: ctx.diceSlot ?? $(slot), swap: "innerHTML" });
  }
  if (isTap(ctx)) done(ctx);
  if (ctx.hx.pushurl || ctx.turnsThePage) Object.assign(ctx, { swap: "innerHTML", visit: true });
  if (headers.has("Wardrum-Revision") && !isWanted(ctx)) event.preventDefault();
});

// Styles for what is outside the page read this, as a `:has()` would restyle all of it at each tap.
function nameThePage() {
  const { dataset } = document.documentElement;
  if (dataset.page !== $("#live").className) dataset.page = $("#live").className;
}
nameThePage();
onRequest("finally:swap", nameThePage);

onRequest("after:swap", (ctx) => {
  if (ctx.visit) {
    $("#toast > .told")?.remove();
    scrollTo(0, 0);
    $("#menu").hidePopover();
    $("#dialog").close();
    document.dispatchEvent(new Event("wardrum:visit"));
  }
});

document.addEventListener("htmx:error", ({ detail: { ctx } }) => {
  if (ctx?.origin && ctx.origin.id !== "refreshes") {
    showProblem(null, "Wardrum can't be reached just now. Check the Wi-Fi, and try again.");
  }
});

function done(ctx) {
  const origin = startedBy(ctx);
  if (fromDicePrompt(ctx)) closeEditor(ctx.origin);
  origin.dispatchEvent(new CustomEvent("wardrum:done", { bubbles: true, detail: ctx }));
  closeEditor(origin);
  const said = parse(ctx.text.match(/<template id="said".*/s)?.[0] ?? "").firstChild?.content;
  const place = formOf(origin)?.querySelector("[data-said]");
  if (said && place) place.replaceChildren(said);
  else if (said) showToast(said, "told", $(".die", said) ? 8 : 3);
}

function refused(ctx, event) {
  const answer = parse(ctx.text);
  const slot = ctx.origin?.matches("[data-kept]") ? $("#dialog-slot") : startedBy(ctx)?.closest(".slot");
  if (slot && $("[data-editor]", answer)) {
    if (fromDicePrompt(ctx)) closeEditor(ctx.origin);
    return Object.assign(ctx, { target: slot, swap: "innerHTML" });
  }
  event.preventDefault();
  const { status } = ctx.response;
  if (ctx.origin?.id === "refreshes") {
    // This page is gone, or no longer mine. The table says which.
    const table = $(".brand").href;
    if (status < 500 && ctx.page === location.href) location.assign(location.href === table ? document.body.dataset.home : table);
    return;
  }
  const refusal = $("[data-refusal]", answer);
  const otherwise = $("main .panel p", answer)?.textContent ?? `The server couldn't do that (${status}).`;
  if (ctx.sourceEvent?.type === "moved" && [403, 404, 409, 422].includes(status)) return outlive(ctx.origin, refusal ?? otherwise);
  showProblem(isTap(ctx) && formOf(ctx.origin), refusal ?? otherwise, refusal?.dataset.refusal);
  if (status === 404 || status === 409) refresh();
}
