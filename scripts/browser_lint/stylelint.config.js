import { queries } from "./browsers.js";
import prefixes from "./prefixes.js";

// A page works as well without these. They have the names that MDN's data gives them.
const HARMLESS = [
  "at-rules.page",
  "properties.forced-color-adjust",
  "properties.position-area",
  "properties.resize",
  "properties.scrollbar-color",
  "properties.scrollbar-width",
  "properties.text-wrap",
  "properties.zoom",
  "selectors.-moz-progress-bar",
  "selectors.-webkit-progress-bar",
  "selectors.-webkit-progress-value",
];
const allow = { features: [...HARMLESS, "selectors.popover-open"], partialImplementation: true };

export default {
  plugins: ["stylelint-browser-compat", prefixes],
  rules: {
    "plugin/browser-compat": [true, { browserslist: queries, allow }],

    // What that plugin misses.
    "wardrum/needs-webkit-prefix": /^(user-select|mask(-.+)?|backdrop-filter|hyphens|box-decoration-break|print-color-adjust|text-size-adjust)$/,
    "max-nesting-depth": [0, { message: "Nesting needs iOS 16.5." }],
    "function-disallowed-list": [["light-dark"], { message: "light-dark() needs iOS 17.5." }],
    "declaration-property-value-disallowed-list": [
      { "text-decoration": [/\s/], "/./": [/\(from /] },
      { message: (property, value) => `Older Safaris drop "${property}: ${value}". Use longhands, or a plain colour.` },
    ],
    "selector-disallowed-list": [
      [/(?<!:is\(|\\):popover-open/],
      { message: "Write :is(:popover-open, .\\:popover-open), which the polyfill matches too." },
    ],
  },
};
