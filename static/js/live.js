// Keeps the page current. The stream says only that the revision moved; the page asks what changed.
import { onRequest } from "./dom.js";
import { connection, showConnection } from "./notices.js";
import { askForChanges, isOutrun } from "./regions.js";

// The server pings every 15 seconds, so a longer silence is a connection that died unnoticed.
const SILENCE_MS = 40000;
let stream, watchdog, latest = 0;
export let revision = Number(document.body.dataset.revision);
// An answer was thrown away, and it may have held news that no revision tells of.
let missedOne = false;

/** With `force`, fetch the page even if its revision is current. */
export function refresh(force = false) {
  const headers = force || missedOne ? {} : { "Wardrum-Revision": revision };
  missedOne = false;
  return htmx.ajax("GET", location.pathname + location.search, { source: "#refreshes", headers });
}

/** Whether to show an answer that is a page. They can overtake each other, or come after a move. */
export function isWanted(ctx) {
  const theirs = Number(ctx.response.headers.get("Wardrum-Revision"));
  if (!ctx.visit) {
    if ((ctx.page ?? location.href) !== location.href || theirs < revision) return false;
    // A tap on its way has asked for the changes to the page as it stands.
    if (isOutrun(ctx) || (isRefresh(ctx) && connection.unsent)) {
      missedOne = true;
      return false;
    }
  }
  revision = theirs;
  return ctx.response.status !== 204;
}

const isRefresh = (ctx) => ctx.sourceElement.id === "refreshes";
onRequest("before:request", (ctx) => isRefresh(ctx) && askForChanges(ctx));

// A refresh that gets no answer is soon given up and sent again. A slow line gets longer each time.
const FIRST_PATIENCE_MS = 2500;
let failures = 0;
onRequest("config:request", ({ sourceElement, request }) => {
  if (sourceElement.id === "refreshes") request.timeout = FIRST_PATIENCE_MS * 2 ** Math.min(failures, 3);
});
onRequest("finally:request", ({ sourceElement, response, text }) => {
  if (sourceElement.id !== "refreshes") return;
  failures = text !== undefined && response.status < 500 ? 0 : failures + 1;
  showConnection({ behind: failures > 0 });
});

// News of my own tap outruns its answer, which is about to bring the same page.
onRequest("finally:request", ({ pressed }) => (pressed || missedOne) && setTimeout(catchUp));

function catchUp() {
  if ((latest > revision || failures || missedOne) && !connection.unsent) refresh();
}

function heard(event) {
  showConnection({ offline: false });
  reconnectIn(SILENCE_MS);
  latest = Number(event.data);
  if (event.type === "company") refresh(true);
  else catchUp();
}

function reconnectIn(ms) {
  clearTimeout(watchdog);
  watchdog = setTimeout(connect, ms);
}

function connect() {
  disconnect();
  // A browser allows six connections to a host, so hidden tabs give theirs up.
  if (document.hidden) return;
  stream = new EventSource(document.body.dataset.stream);
  for (const type of ["message", "ping", "company"]) stream.addEventListener(type, heard);
  stream.onerror = () => {
    showConnection({ offline: true });
    if (stream.readyState !== EventSource.CLOSED) return;
    // The server refused the stream. Fetching the page finds out why.
    refresh();
    reconnectIn(3000);
  };
  reconnectIn(SILENCE_MS);
}

function disconnect() {
  clearTimeout(watchdog);
  stream?.close();
}

document.addEventListener("visibilitychange", connect);
document.addEventListener("wardrum:visit", catchUp);
addEventListener("online", connect);
addEventListener("pagehide", disconnect);
addEventListener("pageshow", (event) => event.persisted && connect());
// A refresh that failed is tried again, even if nothing more happens at the table.
setInterval(catchUp, 2000);
connect();
