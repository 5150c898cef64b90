// The relay puts this first in every page. What it hears outlasts the page, in the tab's storage.
{
  sessionStorage.pageErrors ??= "[]";
  const keep = (error) => {
    sessionStorage.pageErrors = JSON.stringify([...JSON.parse(sessionStorage.pageErrors), error]);
  };
  addEventListener("error", ({ message, filename, lineno, target }) => {
    if (message) keep(`${message} (${filename}:${lineno})`);
    else if (target.matches("script")) keep(`${target.src} didn't load`);
  }, { capture: true });
  addEventListener("unhandledrejection", ({ reason }) => keep(`Unhandled: ${reason}`));
  addEventListener("securitypolicyviolation", (event) => keep(`Blocked by ${event.violatedDirective}`));
  // htmx catches what is thrown in a swap, and only logs it. So too a request on a line that was cut.
  console.error = (...parts) => {
    const said = parts.join(" ");
    if (!/Load failed|NetworkError|abort/i.test(said)) keep(said);
  };
}
