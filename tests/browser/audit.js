// Shows one screen after another in the same document, so that axe and the CSS are parsed once.
const $$ = (selector, root = document) => [...root.querySelectorAll(selector)];
const BY_COLOUR = ["color-contrast", "link-in-text-block"];
const SERIOUS = axe._audit.rules
  .filter((rule) => ["serious", "critical"].includes(rule.impact) && rule.enabled !== false && !rule.tags.includes("experimental"))
  .map((rule) => rule.id);
// Parts of a page that hold their own labels, and so can be judged alone.
const BLOCKS = ".top, .panel, .skip, .notices";
const sheets = new Map();
const blocksSeen = new Set();
const screens = [];
let scope = document;

function load(href) {
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
  sheets.set(href, link);
  document.head.append(link);
  return new Promise((loaded, failed) => Object.assign(link, { onload: loaded, onerror: failed }));
}

/** Keeps a screen, with nothing in it but what would be seen. */
async function add({ name, page: html, part, new_look: newLook }) {
  const page = new DOMParser().parseFromString(html, "text/html");
  const links = $$("link[rel=stylesheet]", page);
  const styles = links.map((link) => link.getAttribute("href"));
  await Promise.all(styles.filter((href) => !sheets.has(href)).map(load));
  const overlay = part.startsWith("#") ? part : part && "#dialog";
  if (part && part !== overlay) page.querySelector("#dialog-slot").innerHTML = part;
  const closed = $$("dialog, [popover]", page).filter((each) => !overlay || !each.matches(overlay));
  for (const unseen of [...links, ...closed]) unseen.remove();
  screens.push({ name, newLook, styles, overlay, title: page.title, lang: page.documentElement.lang, body: page.body });
}

async function show({ styles, overlay, title, lang, body }) {
  for (const [href, link] of sheets) link.sheet.disabled = !styles.includes(href);
  document.title = title;
  document.documentElement.lang = lang;
  document.body.replaceWith(body.cloneNode(true));
  scope = overlay ? document.querySelector(overlay) : document;
  if (scope.popover) scope.showPopover({ source: document.querySelector(`[popovertarget="${scope.id}"]`) ?? undefined });
  else scope.showModal?.();
  for (const details of $$("details", scope)) details.open = true;
  document.body.offsetWidth; // Fonts start to load at layout.
  if (document.fonts.status === "loading") await document.fonts.ready;
}

const shapeOf = (element) => [element, ...$$("*", element)]
  .map((each) => [each.tagName, each.classList, each.getAttributeNames(), !each.textContent.trim()]).join();
const placeOf = (element) => element ? `${placeOf(element.parentElement)} ${element.tagName}.${element.classList}` : "";

/** Thirty goblins take axe thirty times as long as one, and tell it nothing more. */
function dropRepeats(parent) {
  const shapes = new Set();
  for (const child of [...parent.children].filter((child) => child.firstElementChild)) {
    const shape = shapeOf(child);
    if (shapes.has(shape)) child.remove();
    else dropRepeats(child);
    shapes.add(shape);
  }
}

/** Nor does a panel that an earlier screen had in the same place. */
function dropBlocksSeen(root, rules) {
  const blocks = $$(BLOCKS, root).map((block) => [block, [rules, placeOf(block), shapeOf(block)].join()]);
  for (const [block, key] of blocks) if (blocksSeen.has(key)) block.remove();
  for (const [, key] of blocks) blocksSeen.add(key);
}

async function violations(rules) {
  for (const animation of document.getAnimations()) animation.cancel();
  dropRepeats(scope.body ?? scope);
  dropBlocksSeen(scope, rules);
  const found = await axe.run(scope, { runOnly: rules, resultTypes: ["violations"], selectors: false, elementRef: true, preload: false });
  return found.violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${describe(node.element)}`));
}

const CHECKS = {
  fit: (notch) => misfits(scope, notch),
  axe: () => violations(SERIOUS),
  colours: () => violations(BY_COLOUR),
};

/** The faults of every screen that was added, or else of the document as it is. */
async function run(checks, notch = 0) {
  const found = [];
  for (const screen of screens.length ? screens : [{ name: location.pathname, newLook: true }]) {
    if (checks.includes("colours") && !screen.newLook) continue;
    if (screen.body) await show(screen);
    for (const check of checks) found.push(...(await CHECKS[check](notch)).map((fault) => [screen.name, fault]));
  }
  return found;
}

window.audit = { add, run };
