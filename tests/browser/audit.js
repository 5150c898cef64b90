// Shows one screen after another in the same document, so that axe and the CSS are parsed once.
const $$ = (selector, root = document) => [...root.querySelectorAll(selector)];
const CONTROLS = "a[href], button, input, select, textarea, summary";
const BY_COLOUR = ["color-contrast", "link-in-text-block"];
const SERIOUS = axe._audit.rules
  .filter((rule) => ["serious", "critical"].includes(rule.impact) && rule.enabled !== false && !rule.tags.includes("experimental"))
  .map((rule) => rule.id);
const sheets = new Map();
let scope = document;

function load(href) {
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
  sheets.set(href, link);
  document.head.append(link);
  return new Promise((loaded, failed) => Object.assign(link, { onload: loaded, onerror: failed }));
}

async function show(html, part) {
  const page = new DOMParser().parseFromString(html, "text/html");
  const links = $$("link[rel=stylesheet]", page);
  const wanted = links.map((link) => link.getAttribute("href"));
  await Promise.all(wanted.filter((href) => !sheets.has(href)).map(load));
  for (const [href, link] of sheets) link.sheet.disabled = !wanted.includes(href);
  for (const link of links) link.remove();
  document.title = page.title;
  document.documentElement.lang = page.documentElement.lang;
  document.body.replaceWith(page.body);
  scope = document;
  if (part?.startsWith("#")) scope = document.querySelector(part);
  else if (part) {
    scope = document.querySelector("#dialog");
    scope.firstElementChild.innerHTML = part;
  }
  scope.popover ? scope.showPopover() : scope.showModal?.();
  document.body.offsetWidth; // Fonts start to load at layout.
  await document.fonts.ready;
}

const describe = (element) => element.outerHTML.replace(/\s+/g, " ").slice(0, 140);

/** Thirty goblins take axe thirty times as long as one, and tell it nothing more. */
function dropRepeats(parent) {
  const shapes = new Set();
  for (const child of [...parent.children].filter((child) => child.firstElementChild)) {
    const shape = [child, ...$$("*", child)].map((e) => [e.tagName, e.classList, e.getAttributeNames(), !e.textContent]).join();
    if (shapes.has(shape)) child.remove();
    else dropRepeats(child);
    shapes.add(shape);
  }
}

async function violations(rules) {
  for (const animation of document.getAnimations()) animation.cancel();
  dropRepeats(scope.body ?? scope);
  const found = await axe.run(scope, { runOnly: rules, resultTypes: ["violations"], selectors: false, elementRef: true, preload: false });
  return found.violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${describe(node.element)}`));
}

function inProse(link) {
  const words = [...link.parentElement.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
  return link.matches(".written .live") || (link.matches("a") && getComputedStyle(link).display === "inline" && words);
}

function fitsAThumb(element) {
  const { width, height } = element.getBoundingClientRect();
  // A small mark can reach further with a pseudo-element.
  const reach = getComputedStyle(element, "::after");
  return Math.min(width, height) >= 43.5 || Math.min(parseFloat(reach.width), parseFloat(reach.height)) >= 43.5;
}

function smallTargets() {
  for (const details of $$("details", scope)) details.open = true;
  return $$(CONTROLS, scope)
    .filter((control) => control.checkVisibility({ visibilityProperty: true }) && !inProse(control) && !control.matches("[aria-hidden=true]"))
    .filter((control) => ![control, ...(control.labels ?? [])].some(fitsAThumb))
    .map((control) => `under 44 px: ${describe(control)}`);
}

function overflow() {
  const box = scope.documentElement ?? scope;
  return box.scrollWidth > box.clientWidth ? [`scrolls sideways: ${box.scrollWidth} px`] : [];
}

window.audit = {
  show,
  axe: () => violations(SERIOUS),
  colours: () => violations(BY_COLOUR),
  touch: () => [...smallTargets(), ...overflow()],
};
