// The browser's Back. The history has an entry for each step that the app can go back, made as the
// player takes that step, because a browser skips an entry that was made without a gesture.

let isReturning = false; // The page itself is going back, over screens that have closed.

function matchHistory() {
  if (isReturning) return;
  // Once a linked game is open, the address drops it, or every restart would open it again.
  if (!history.state) history.replaceState({ depth: 0 }, "", location.href.replace(/#game=.*/, ""));
  for (let { depth } = history.state; depth < shown.depth; ) history.pushState({ depth: ++depth }, "");
  isReturning = history.state.depth > shown.depth;
  if (isReturning) history.go(shown.depth - history.state.depth);
}

addEventListener("popstate", ({ state }) => {
  const wasReturning = isReturning;
  isReturning = false;
  if (!state) send("fragment", location.hash);
  else if (state.depth < shown.depth && !wasReturning) {
    if (!byId("files").open) return send("back");
    byId("files").close();
  }
  if (isRunning()) matchHistory();
});
