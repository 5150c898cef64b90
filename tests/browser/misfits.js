// What doesn't fit a phone's screen, or a thumb.
const CONTROLS = "a[href], button, input, select, textarea, summary";
const TYPED_IN = "select, textarea, input:not([type=checkbox], [type=radio], [type=file], [type=submit])";
const MOST_FOR_BARS = 1 / 3;

const describe = (element) => element.outerHTML.replace(/\s+/g, " ").slice(0, 140);
const boxOf = (element) => element.getBoundingClientRect();
const visible = (selector, scope) => [...scope.querySelectorAll(selector)]
  .filter((element) => element.checkVisibility({ visibilityProperty: true }) && !element.matches("[aria-hidden=true]"));
const hasWords = (element) => [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
const faults = (what, elements) => elements.map((element) => `${what}: ${describe(element)}`);

function inProse(link) {
  return link.matches(".written .live") || (link.matches("a") && getComputedStyle(link).display === "inline" && hasWords(link.parentElement));
}

const fitsAThumb = (element) => Math.min(boxOf(element).width, boxOf(element).height) >= 43.5;
const tooSmall = (control) => !inProse(control) && ![control, ...(control.labels ?? [])].some(fitsAThumb);
const scrollsSideways = (element) => element.scrollWidth > element.clientWidth;

function spills(panel) {
  const style = getComputedStyle(panel);
  return style.overflowX === "visible" && style.borderRightStyle !== "none" && scrollsSideways(panel);
}

function isBar(element) {
  const style = getComputedStyle(element);
  if (style.position === "sticky" ? style.top === "auto" && style.bottom === "auto" : style.position !== "fixed") return false;
  return boxOf(element).width > innerWidth / 2;
}

function scrolledAcross(element) {
  const parent = element.parentElement;
  return !!parent && ((getComputedStyle(parent).overflowX !== "visible" && scrollsSideways(parent)) || scrolledAcross(parent));
}

function offScreen(element, notch) {
  const { left, right } = boxOf(element);
  return (left < notch - 0.5 || right > innerWidth - notch + 0.5) && !scrolledAcross(element);
}

function outOfView(element, within) {
  return boxOf(element).top < within.top - 0.5 || boxOf(element).bottom > within.bottom + 0.5;
}

function covered(control) {
  const { x, y, width, height } = boxOf(control);
  return !control.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}

function scrolledAway(element, parent = element.parentElement) {
  if (!parent) return false;
  const clips = !parent.matches("dialog") && getComputedStyle(parent).overflowY === "auto";
  return (clips && outOfView(element, boxOf(parent))) || scrolledAway(element, parent.parentElement);
}

/** A "?" reaches past its mark, and mustn't share that room with a control that would roll or save. */
function crowds(control, mark) {
  const [a, b] = [boxOf(control), boxOf(mark)];
  const shared = Math.min(Math.min(a.right, b.right) - Math.max(a.left, b.left), Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top));
  return control !== mark && shared > 4 && !scrolledAway(control) && !scrolledAway(mark);
}

/** The `scope` is the document, or an open dialog or menu. A `notch` takes that many pixels from each side. */
function misfits(scope, notch) {
  const whole = scope.documentElement ?? scope;
  const controls = visible(CONTROLS, scope);
  const bars = visible("div, nav, header, section, form, p", scope).filter(isBar);
  const barred = bars.reduce((sum, bar) => sum + boxOf(bar).height, 0) > innerHeight * MOST_FOR_BARS;
  const inFlow = controls.filter((control) => !control.closest(".tabs") && !bars.some((bar) => bar.contains(control)));
  const marks = inFlow.filter((control) => control.matches(".rule-link"));
  const found = [
    ...faults("under 44 px", controls.filter(tooSmall)),
    ...faults("crowds a ?", inFlow.filter((control) => marks.some((mark) => crowds(control, mark)))),
    ...faults("iOS zooms in", controls.filter((control) => control.matches(TYPED_IN) && parseFloat(getComputedStyle(control).fontSize) < 16)),
    ...faults("scrolls sideways", [whole].filter(scrollsSideways)),
    ...faults("spills", visible(".panel", scope).filter(spills)),
    ...faults("off the side", [...controls, ...visible("h1, h2, .panel", scope)].filter((element) => offScreen(element, notch))),
    ...faults("bars take over a third", barred ? bars : []),
  ];
  if (scope === document) return found;
  const buttons = visible(".editor > .line:last-child > *, [data-close], .btn.main.wide", scope);
  return [
    ...found,
    ...faults("off the screen", [scope].filter(() => outOfView(scope, { top: 0, bottom: innerHeight }))),
    ...faults("hidden button", buttons.filter((button) => outOfView(button, boxOf(scope)) || covered(button))),
  ];
}
