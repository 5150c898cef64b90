// Shows one screen after another in the same document, so that axe and the CSS are parsed once.
const $$ = (selector, root = document) => [...root.querySelectorAll(selector)];
const BY_COLOUR = ["color-contrast", "link-in-text-block"];
const SERIOUS = axe._audit.rules
  .filter((rule) => ["serious", "critical"].includes(rule.impact) && rule.enabled !== false && !rule.tags.includes("experimental"))
  .map((rule) => rule.id);
// Parts of a page that hold their own labels, and so can be judged alone.
const BLOCKS = ".top, .panel, .skip, .notices";
const CLEAR = "rgba(0, 0, 0, 0),none,1";
const sheets = new Map();
const blocksSeen = new Set();
const looksSeen = new Set();
const screens = [];
let scope = document;

function load(href) {
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
  sheets.set(href, link);
  document.head.append(link);
  return new Promise((loaded, failed) => Object.assign(link, { onload: loaded, onerror: failed }));
}

/** Keeps a screen, with nothing in it but what would be seen. */
async function add({ name, page: html, part }) {
  const page = new DOMParser().parseFromString(html, "text/html");
  const links = $$("link[rel=stylesheet]", page);
  const styles = links.map((link) => link.getAttribute("href"));
  await Promise.all(styles.filter((href) => !sheets.has(href)).map(load));
  const overlay = part.startsWith("#") ? part : part && "#dialog";
  if (part && part !== overlay) page.querySelector("#dialog-slot").innerHTML = part;
  const closed = $$("dialog, [popover]", page).filter((each) => !overlay || !each.matches(overlay));
  for (const unseen of [...links, ...closed]) unseen.remove();
  screens.push({ name, styles, overlay, title: page.title, lang: page.documentElement.lang, body: page.body });
}

/** A menu may be placed beside its button. */
function openMenu(menu) {
  const source = document.querySelector(`[popovertarget="${menu.id}"]`) ?? undefined;
  source?.scrollIntoView({ block: "center" });
  menu.showPopover({ source });
}

async function show({ styles, overlay, title, lang, body }) {
  for (const [href, link] of sheets) link.sheet.disabled = !styles.includes(href);
  document.title = title;
  document.documentElement.lang = lang;
  document.body.replaceWith(body.cloneNode(true));
  scope = overlay ? document.querySelector(overlay) : document;
  for (const details of $$("details", scope)) details.open = true;
  scrollTo(0, 0);
  if (scope.popover) openMenu(scope);
  else scope.showModal?.();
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
function dropBlocksSeen(root) {
  const blocks = $$(BLOCKS, root).map((block) => [block, placeOf(block) + shapeOf(block)]);
  for (const [block, key] of blocks) if (blocksSeen.has(key)) block.remove();
  for (const [, key] of blocks) blocksSeen.add(key);
}

function backdropOf(element) {
  if (!element) return "";
  const { backgroundColor, backgroundImage, opacity } = getComputedStyle(element);
  const layer = [backgroundColor, backgroundImage, opacity].join();
  return backdropOf(element.parentElement) + (layer === CLEAR ? "" : layer);
}

/** Nor do words in an ink, and on a ground, that it has judged already. */
function hasANewLook(element) {
  if (!(hasWords(element) || element.matches(TYPED_IN)) || !element.checkVisibility()) return false;
  const { color, fontSize, fontWeight, textDecorationLine } = getComputedStyle(element);
  const around = element.matches("a") && [hasWords(element.parentElement), getComputedStyle(element.parentElement).color];
  const look = [element.tagName, element.classList, color, fontSize, fontWeight, textDecorationLine, around, backdropOf(element)].join();
  return !looksSeen.has(look) && !!looksSeen.add(look);
}

async function violations(where, rules) {
  const found = await axe.run(where, { runOnly: rules, resultTypes: ["violations"], selectors: false, elementRef: true, preload: false });
  return found.violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${describe(node.element)}`));
}

const CHECKS = {
  fit: (notch) => misfits(scope, notch),
  colours() {
    for (const animation of document.getAnimations()) animation.cancel();
    dropRepeats(scope.body ?? scope);
    const words = $$("*", scope.body ?? scope).filter(hasANewLook);
    return words.length ? violations(words, BY_COLOUR) : [];
  },
  markup() {
    dropRepeats(scope.body ?? scope);
    dropBlocksSeen(scope);
    return violations(scope, SERIOUS.filter((rule) => !BY_COLOUR.includes(rule)));
  },
};

/** The faults of every screen that was added, or else of the document as it is. */
async function run(checks, notch = 0) {
  const found = [];
  for (const screen of screens.length ? screens : [{ name: location.pathname }]) {
    if (screen.body) await show(screen);
    for (const check of checks) found.push(...(await CHECKS[check](notch)).map((fault) => [screen.name, fault]));
  }
  return found;
}

window.audit = { add, run };
