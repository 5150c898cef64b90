// Times the next click, until the frame that shows its result has been drawn.
window.startStopwatch = (button, result) => {
  const text = () => document.querySelector(result).textContent;
  const before = text();
  window.stopwatch = new Promise((resolve) => {
    let clickedAt, showedAtOnce;
    const clicked = (event) => {
      clickedAt = event.timeStamp;
      requestAnimationFrame(() => {
        showedAtOnce = text() !== before || document.querySelector(button).hasAttribute("data-busy");
      });
    };
    addEventListener("click", clicked, { capture: true, once: true });

    const changes = new MutationObserver(() => {
      if (text() === before) return;
      changes.disconnect();
      // A message that is posted as a frame begins is heard once that frame has been painted.
      const channel = new MessageChannel();
      channel.port1.onmessage = () => resolve({ painted: performance.now() - clickedAt, showedAtOnce });
      requestAnimationFrame(() => channel.port2.postMessage(null));
    });
    changes.observe(document.body, { subtree: true, childList: true, characterData: true });
  });
};
