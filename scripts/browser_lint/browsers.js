// The browsers in .browserslistrc, and what MDN's data says that they lack.
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import browserslist from "browserslist";

const mdn = createRequire(import.meta.url)("@mdn/browser-compat-data");
const MDN_NAMES = { ios_saf: "safari_ios", samsung: "samsunginternet_android" };

export const queries = browserslist.loadConfig({ path: fileURLToPath(new URL(".", import.meta.url)) });

// Each browser's versions come newest first, so the oldest is the one that stays.
const oldest = new Map(browserslist(queries).map((browser) => browser.split(" ")));

function isIn(feature, browser, version) {
  return [feature.support[MDN_NAMES[browser] ?? browser] ?? []].flat().some((support) => {
    const plain = !support.flags && !support.prefix && !support.alternative_name;
    const added = parseFloat(String(support.version_added).replace("≤", ""));
    const removed = parseFloat(support.version_removed);
    return plain && added <= parseFloat(version) && !(removed <= parseFloat(version));
  });
}

function describe(owner, name, feature) {
  const lacking = [...oldest].filter((browser) => !isIn(feature.__compat, ...browser));
  const message = `${owner} is not in ${lacking.map((browser) => browser.join(" ")).join(", ")}.`;
  return { name, isServed: !lacking.length, message };
}

const owners = Object.entries({ ...mdn.api, ...mdn.javascript.builtins }).filter(([owner]) => /^[A-Z]/.test(owner));

/** The web's interfaces and JavaScript's own, such as `CloseWatcher`. */
export const interfaces = owners.map(([owner, feature]) => describe(owner, owner, feature));

/** Some are older than their constructors, as `CSSStyleSheet` is. */
export const constructors = owners
  .filter(([owner, features]) => features[owner])
  .map(([owner, features]) => describe(`new ${owner}()`, owner, features[owner]));

/** Their methods and properties. */
export const members = owners.flatMap(([owner, features]) =>
  Object.entries(features)
    .filter(([key, feature]) => feature.__compat && /^[a-z][a-zA-Z0-9]*(_static)?$/.test(key))
    .map(([key, feature]) => {
      const name = key.replace("_static", "");
      return { owner, ...describe(`${owner}.${name}`, name, feature) };
    }),
);
