// What a press does on any page, before the server has answered.
const BUSY_MS = 4000;

function showTaken(control, event) {
  if (!control || event.defaultPrevented) return;
  control.dataset.busy = "";
  // A download never leaves the page, and Back returns to it.
  setTimeout(() => delete control.dataset.busy, BUSY_MS);
}

// A second tap would make the browser drop the first one's answer. The server takes a form once
// either way, so after a pause or an edit it may go again.
let sent;
for (const type of ["input", "pageshow"]) addEventListener(type, () => (sent = undefined));

addEventListener("submit", (event) => {
  if (event.defaultPrevented) return;
  const control = event.submitter ?? event.target;
  if (sent?.control === control && event.timeStamp - sent.at < BUSY_MS) return event.preventDefault();
  sent = { control, at: event.timeStamp };
  showTaken(event.submitter, event);
});
addEventListener("click", (event) => {
  showTaken(event.target.closest("a[href]:not([href^='#'], [target])"), event);
  const box = event.target.closest(".sign")?.previousElementSibling;
  if (!box) return;
  box.value = /^[-−]/.test(box.value) ? box.value.slice(1) : box.value.replace(/^\+?/, "-");
  box.focus();
});
