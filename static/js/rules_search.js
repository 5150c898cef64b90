// Back can restore a page as it was left, with the next search in the box over this one's results.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) document.querySelector("form[role=search]").reset();
});
