// Fingers and the mouse, as swipes, taps on the board and presses of the panel's buttons.

const SWIPE = 14; // CSS pixels of travel.
const ROW_SWIPE = 40; // A finger that scrolls a list also drifts sideways.
const TURN_BIAS = 1.4; // To turn a swipe, the other axis must lead by this much.
const DOUBLE_TAP = 350; // Milliseconds, as are the rest.
const REPEAT_AFTER = 400;
const repeatEvery = (count) => Math.max(30, 200 - 12 * count);

const pointers = new Map();
let lifted = null; // The pointer whose click is about to come.
let swipedAt = -Infinity;
let focusedAt = -Infinity;

function choose(row, way) {
  send("choose", row.place, Number(way));
}

function land({ target, pointerId, pointerType, clientX: x, clientY: y, timeStamp: time }) {
  const row = target.closest(".row");
  const button = row && target.closest("button");
  const pointer = { x, y, time, row, button, way: null, repeats: 0, isFinger: pointerType !== "mouse" };
  // The click that brings back the focus is not meant for the board.
  pointer.taps = target.closest("#frame") && (pointer.isFinger || (document.hasFocus() && time > focusedAt + DOUBLE_TAP));
  // Straight after a swipe, a tap is most likely a flick that fell short. Pause, the first, is safe.
  pointer.isFlick = row?.place > 0 && time < swipedAt + DOUBLE_TAP;
  pointer.scrolls = target.closest(".overflows");
  pointers.set(pointerId, pointer);
  if (pointer.isFinger) send("touch");
  button?.classList.add("down");
  if (!button?.repeats) return;
  pointer.timer = setTimeout(function again() {
    if (isStale(pointer)) return;
    if (!events.length) choose(row, button.dataset.way); // On a slow phone they would pile up, and run on.
    pointer.timer = setTimeout(again, repeatEvery(pointer.repeats++));
  }, REPEAT_AFTER);
}

// It came down before its button changed or could be seen, or as the second half of the double tap
// that did that.
const isStale = ({ time, row, isFlick }) => isFlick || time < Math.max(uncoveredAt, row?.changedAt ?? 0) + DOUBLE_TAP;
const isPress = (pointer) => !pointer.isSpent && !pointer.way && !pointer.repeats && !isStale(pointer);

function leaveButton(pointer) {
  clearTimeout(pointer.timer);
  pointer.button?.classList.remove("down");
}

// Travel is measured afresh from each point of decision, so one stroke can turn many corners.
function move(pointer, { clientX: x, clientY: y }) {
  const [dx, dy] = [x - pointer.x, y - pointer.y];
  const [less, more] = [Math.abs(dx), Math.abs(dy)].sort((a, b) => a - b);
  if (!pointer.isFinger || pointer.repeats || more < SWIPE) return;
  const way = more === Math.abs(dx) ? (dx > 0 ? "RIGHT" : "LEFT") : dy > 0 ? "DOWN" : "UP";
  leaveButton(pointer);
  if (shown.cursor !== null || shown.is_keyboard || pointer.scrolls) return swipeRow(pointer, way, more);
  swipedAt = performance.now();
  Object.assign(pointer, { x, y });
  if (way === pointer.way || (pointer.way && more < TURN_BIAS * less)) return;
  pointer.way = way;
  send("swipe", way);
}

function swipeRow(pointer, way, travel) {
  const sideways = way === "LEFT" || way === "RIGHT";
  if (pointer.way || (sideways && travel < ROW_SWIPE)) return;
  pointer.way = way;
  if (sideways && pointer.row?.matches(".valued") && !isStale(pointer)) choose(pointer.row, way === "LEFT" ? -1 : 1);
}

function lift(pointer, event) {
  move(pointer, event);
  leaveButton(pointer);
  pointers.delete(event.pointerId);
  lifted = pointer;
  if (pointer.taps && isPress(pointer)) send("tap");
  // Soon after a quick swipe a browser may take a tap for the end of a fling, and make no click of
  // it. That is right only in a list that scrolls.
  if (pointer.isFinger && pointer.button && !pointer.scrolls) {
    if (isPress(pointer)) choose(pointer.row, pointer.button.dataset.way);
    pointer.isSpent = true;
  }
}

function forgetPointers() {
  pointers.forEach(leaveButton);
  pointers.clear();
}

addEventListener("focus", ({ timeStamp }) => (focusedAt = timeStamp));
addEventListener("pointercancel", forgetPointers);
addEventListener("pointerdown", (event) => {
  if (event.pointerType === "touch") body.classList.add("touch");
  if (isRunning() && event.button === 0 && !event.target.closest("dialog, input")) land(event);
});
addEventListener("pointerup", (event) => pointers.has(event.pointerId) && lift(pointers.get(event.pointerId), event));
addEventListener("pointermove", (event) => {
  const row = event.target.closest?.(".row");
  if (pointers.has(event.pointerId)) move(pointers.get(event.pointerId), event);
  else if (row && shown.cursor !== null && (event.movementX || event.movementY)) row.firstElementChild.focus({ preventScroll: true });
});

// A key or a screen reader clicks with no pointer.
byId("buttons").addEventListener("click", ({ target, detail }) => {
  const [button, pointer] = [target.closest("button"), detail ? lifted : null];
  lifted = null;
  if (!button || (pointer && !isPress(pointer))) return;
  if (pointer && shown.cursor === null) button.blur(); // Enter and Space go back to the game.
  choose(button.parentElement, button.dataset.way);
});

// A finger on the board must not zoom, select or leave the page, as Safari would have it.
byId("frame").addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
addEventListener("gesturestart", (event) => event.preventDefault());
byId("buttons").addEventListener("contextmenu", (event) => event.preventDefault());
body.classList.toggle("touch", matchMedia("(pointer: coarse)").matches);
