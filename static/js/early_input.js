// A page is drawn before its modules have come, and on slow Wi-Fi that is long enough to use it.
// What is pressed or typed meanwhile is held, and done again once they are listening.
// This is not a module, since it has to run before the page is drawn.
{
  const held = [];
  const loading = new AbortController();
  const whileLoading = { capture: true, signal: loading.signal };

  const hold = (event, doAgain) => {
    event.preventDefault();
    event.stopImmediatePropagation();
    held.push(doAgain);
  };

  addEventListener("click", (event) => {
    // A link needs no script, but leaving the page would lose what is held.
    const control = event.target.closest(held.length ? "button, a[href]" : "button, a[href^='#']");
    if (!control) return;
    control.dataset.busy = "";
    hold(event, () => {
      delete control.dataset.busy;
      control.click();
    });
  }, whileLoading);

  addEventListener("submit", (event) => {
    const form = event.target;
    // Without the focus, it is a module that is sending a tap or a draft from an earlier visit.
    if (form.contains(document.activeElement)) hold(event, () => form.requestSubmit());
  }, whileLoading);

  for (const type of ["input", "change"]) {
    addEventListener(type, (event) => {
      const box = event.target;
      hold(event, () => box.dispatchEvent(new Event(type, { bubbles: true })));
    }, whileLoading);
  }

  // The window hears this after the document, where htmx starts.
  addEventListener("DOMContentLoaded", () => {
    loading.abort();
    for (const doAgain of held) doAgain();
  });
}
