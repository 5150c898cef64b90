// Tells a browser that is too old so, and gives popovers to one that lacks only those.
// This is ES5 and no module, so that any browser can read it. docs/browsers.md has the versions.
(function () {
  var TOO_OLD =
    "This browser is too old for Wardrum, so buttons may do nothing. " +
    "It needs iOS 16 on an iPhone or iPad, or else Safari 16, Chrome 108, Edge 108, Firefox 121 or Samsung Internet 21. " +
    "Update it, or use another device. Until then, your GM can play your character for you.";

  // The last things to arrive in each browser, of those that we can't do without.
  function isNewEnough() {
    return (
      window.AbortSignal && AbortSignal.timeout && HTMLFormElement.prototype.requestSubmit &&
      window.HTMLDialogElement && CSS.supports("selector(:has(a))") && CSS.supports("height", "1dvh")
    );
  }

  function showNotice() {
    var notice = document.createElement("p");
    notice.id = "too-old";
    notice.className = "notice";
    notice.setAttribute("role", "alert");
    notice.appendChild(document.createTextNode(TOO_OLD));
    document.body.insertBefore(notice, document.body.firstChild);
  }

  // Written into the page, so that menus are hidden before it is drawn and work before our modules run.
  function addPopovers() {
    var folder = document.currentScript.src.replace(/js\/[^/]*$/, "");
    document.write('<link rel="stylesheet" href="' + folder + 'css/popover_polyfill.css">');
    document.write('<script type="module" src="' + folder + 'js/popover_polyfill.js"></script>');
  }

  if (!isNewEnough()) window.onload = showNotice;
  // One that is too old gets them too, so that its sheet can be read without every menu lying open.
  if (document.currentScript && !HTMLElement.prototype.showPopover) addPopovers();
})();
