// The Adventure page's index keeps its place from room to room.
const scrolled = {};
const lists = () => document.querySelectorAll("#index .index-list");

function showTheOpenLine() {
  for (const list of lists()) {
    list.scrollTop = scrolled[list.id] ?? 0;
    const line = list.querySelector("[aria-current]");
    const top = line?.offsetTop - list.scrollTop;
    if (top < 0 || top + line?.offsetHeight > list.clientHeight) list.scrollTop = line.offsetTop - list.clientHeight / 3;
  }
}

function arrive() {
  // On a phone, asking for more of the index mustn't fold it away.
  if (document.querySelector("#open-index")?.offsetParent) document.querySelector("#index[data-paging]")?.showPopover();
  showTheOpenLine();
}

document.addEventListener("scroll", ({ target }) => target.matches?.(".index-list") && (scrolled[target.id] = target.scrollTop), true);
document.addEventListener("toggle", ({ target }) => target.id === "index" && showTheOpenLine(), true);
document.addEventListener("wardrum:visit", arrive);

arrive();
