// Keeps the page current. The stream says only that the revision moved; the page fetches itself.
import { $, onRequest } from "./dom.js";
import { connection, showConnection } from "./notices.js";

// The server pings every 15 seconds, so a longer silence is a connection that died unnoticed.
const SILENCE_MS = 40000;
let stream, watchdog, latest = 0;

export const revision = () => Number($("#live").dataset.revision);

/** With `force`, fetch the page even if its revision is current. */
export function refresh(force = false) {
  const headers = force ? {} : { "Wardrum-Revision": revision() };
  return htmx.ajax("GET", location.pathname + location.search, { source: "#refreshes", headers });
}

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
onRequest("finally:request", ({ pressed }) => pressed && setTimeout(catchUp));

function catchUp() {
  if ((latest > revision() || failures) && !connection.unsent) refresh();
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
