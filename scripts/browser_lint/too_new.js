// The linter must refuse every line here, or scripts/compat.py fails.
AbortSignal.any([]);
URL.canParse("a");
/(?<=a)b/.test("");
list.toSorted();
box.showPopover();
box.checkVisibility();
requestIdleCallback(f);
Object.groupBy(a, f);
Promise.withResolvers();
new CloseWatcher();
document.startViewTransition(f);
Array.fromAsync(a);
mine.union(b);
list.with(1,2);
new CSSStyleSheet();
navigator.userActivation;
new RegExp("(?<!a)b");
class A { static {} }
await ready;
