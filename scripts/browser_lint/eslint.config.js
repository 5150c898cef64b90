import compat from "eslint-plugin-compat";
import { constructors, interfaces, members, queries } from "./browsers.js";

const POLYFILLED = ["showPopover", "hidePopover", "togglePopover", "popover", "popoverTargetElement"];
// Names that new interfaces share with htmx's requests and with styles.
const NAMESAKES = ["sourceElement", "minHeight"];

const tooNew = (features) => features.filter(({ isServed }) => !isServed);
const served = new Set(members.filter(({ isServed }) => isServed).map(({ name }) => name));

// eslint-plugin-compat misses `list.toSorted()`, since it can't tell what `list` is. So a name that
// nothing has in an old browser is refused on everything.
const newNames = new Map(tooNew(members).filter(({ name }) => !served.has(name)).map(({ name, message }) => [name, message]));
// One word, such as `focused`, may well be a property of our own, so it is refused only in a call.
const isOneWord = (name) => !/[A-Z]/.test(name);

const newProperties = (allowed) => [
  "error",
  ...tooNew(members).map(({ owner, name, message }) => ({ object: owner, property: name, message })),
  ...[...newNames]
    .filter(([name]) => !isOneWord(name) && !allowed.includes(name))
    .map(([property, message]) => ({ property, message })),
];

const newSyntax = [
  "error",
  { selector: "StaticBlock", message: "Static blocks need iOS 16.4." },
  { selector: "AwaitExpression:not(:function AwaitExpression)", message: "Safari mishandles a top-level await." },
  { selector: "[callee.name=RegExp] > Literal[value=/\\(\\?<[=!]/]", message: "A lookbehind needs iOS 16.4." },
  ...tooNew(constructors).map(({ name, message }) => ({ selector: `NewExpression[callee.name=${name}]`, message })),
  ...[...newNames]
    .filter(([name]) => isOneWord(name))
    .map(([name, message]) => ({ selector: `CallExpression[callee.property.name=${name}]`, message })),
];

export default [
  compat.configs["flat/recommended"],
  {
    // iOS 16.0 reads all of ES2022, but for what is in `newSyntax`.
    languageOptions: { ecmaVersion: 2022 },
    settings: { browsers: queries },
    rules: {
      "no-restricted-globals": ["error", ...tooNew(interfaces).map(({ name, message }) => ({ name, message }))],
      "no-restricted-properties": newProperties([...NAMESAKES, ...POLYFILLED]),
      "no-restricted-syntax": newSyntax,
    },
  },
  {
    // These run before the polyfill, or in the admin, which has none.
    files: ["**/early_input.js", "**/admin.js", "**/press.js", "**/too_new.js"],
    rules: { "no-restricted-properties": newProperties(NAMESAKES) },
  },
  {
    files: ["**/old_browsers.js"],
    languageOptions: { ecmaVersion: 5, sourceType: "script" },
  },
];
