// The page says which regions it shows, and the server sends only the others.
import { $, $$, onRequest } from "./dom.js";

// Proxies limit a header's size. A region that is left out is only sent again.
const MOST_NAMED = 600;

const shown = () => $$("#page [data-region]").slice(0, MOST_NAMED).map((region) => region.dataset.region).join(" ");

export function askForChanges(ctx) {
  ctx.request.headers["Wardrum-Regions"] = ctx.regions = shown();
  ctx.swap = "innerMorph swapEmpty:false";
}

/** Whether the page has changed since it asked, so that the answer wouldn't fit. */
export const isOutrun = (ctx) => ctx.regions !== undefined && ctx.regions !== shown();

htmx.registerExtension("regions", {
  htmx_before_morph_node: (_, { newNode }) => !newNode.hasAttribute("data-unchanged"),
});

// A region that has moved into another arrives as a placeholder, and has to be carried there.
onRequest("before:swap", (ctx, { detail: { tasks } }) => {
  const placeholders = tasks.flatMap(({ fragment }) => $$("[data-unchanged]", fragment));
  ctx.unchanged = placeholders.map((placeholder) => [placeholder, document.getElementById(placeholder.id)]);
});

onRequest("after:swap", ({ unchanged }) => {
  for (const [placeholder, region] of unchanged.filter(([placeholder]) => placeholder.isConnected)) {
    // A copy, since htmx has finished with whatever it took off the page.
    const copy = region.cloneNode(true);
    placeholder.replaceWith(copy);
    htmx.process(copy);
  }
});
