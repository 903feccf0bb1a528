// Fingers, as swipes, taps and presses of the page's buttons.
//
// Every touch is kept from Pyxel, whose SDL would turn it into a mouse click. Most are cancelled
// too, which stops the browser from scrolling, zooming or reloading. A menu's list may scroll, and
// whatever is `.native` is left to the browser.

const SWIPE = 14; // CSS pixels of travel.
const ROW_SWIPE = 40; // A finger that scrolls a list also drifts sideways.
const TURN_BIAS = 1.4; // To turn a swipe, the other axis must lead by this much.
const REPEAT_AFTER = 400; // Milliseconds.
const REPEAT_EVERY = { slow: () => 250, fast: (count) => Math.max(30, 130 - 8 * count) };

const fingers = new Map();
let swipedAt = -Infinity;

function land(touch, time) {
  const { target, clientX: x, clientY: y } = touch;
  const finger = { x, y, time, from: onCanvas(x, y), way: null, repeats: 0 };
  finger.button = target.closest("button");
  // Straight after a swipe, a tap is most likely a flick that fell short.
  finger.isSteering = time < swipedAt + DOUBLE_TAP && !TOGGLES.includes(finger.button?.dataset.action);
  finger.row = target.closest(".row.valued");
  finger.inMenu = target.closest("#menu") !== null;
  // A near miss between two buttons is not a tap on the game.
  finger.taps = !target.closest("nav") && byId("menu").hidden;
  fingers.set(touch.identifier, finger);
  finger.button?.classList.add("down");
  const interval = REPEAT_EVERY[finger.button?.dataset.repeat];
  if (!interval) return;
  finger.timer = setTimeout(function again() {
    if (isStale(finger)) return;
    if (!events.length) finger.button.click(); // On a slow phone they would pile up, and run on.
    finger.timer = setTimeout(again, interval(finger.repeats++));
  }, REPEAT_AFTER);
}

// It came down before this screen opened or its button changed, or as the second half of the double
// tap that did that.
function isStale({ time, button, isSteering }) {
  return (button && isSteering) || time < Math.max(changedAt, startedAt, button?.changedAt ?? 0) + DOUBLE_TAP;
}

function leaveButton(finger) {
  clearTimeout(finger.timer);
  finger.button?.classList.remove("down");
  finger.button = null;
}

// Travel is measured afresh from each point of decision, so one stroke can turn many corners.
function move(finger, touch) {
  const dx = touch.clientX - finger.x;
  const dy = touch.clientY - finger.y;
  const [less, more] = [Math.abs(dx), Math.abs(dy)].sort((a, b) => a - b);
  if (finger.repeats || more < SWIPE) return;
  const way = more === Math.abs(dx) ? (dx > 0 ? "RIGHT" : "LEFT") : dy > 0 ? "DOWN" : "UP";
  leaveButton(finger);
  if (finger.inMenu) return swipeRow(finger, way, more);
  swipedAt = performance.now();
  finger.x = touch.clientX;
  finger.y = touch.clientY;
  if (way === finger.way || (finger.way && more < TURN_BIAS * less)) return;
  finger.way = way;
  if (byId("menu").hidden) send("swipe", way, ...finger.from);
}

function swipeRow(finger, way, travel) {
  const sideways = way === "LEFT" || way === "RIGHT";
  if (finger.way || (sideways && travel < ROW_SWIPE)) return;
  finger.way = way;
  if (sideways && finger.row && !isStale(finger)) choose(finger.row, way === "LEFT" ? -1 : 1);
}

function lift(finger, touch) {
  move(finger, touch);
  if (!finger.way && !finger.repeats && !isStale(finger)) {
    if (finger.button) finger.button.click();
    else if (finger.taps) send("tap", ...finger.from);
  }
  leaveButton(finger);
  fingers.delete(touch.identifier);
}

function forgetFingers() {
  fingers.forEach(leaveButton);
  fingers.clear();
}

function touched(event) {
  const { target, type } = event;
  if (type === "touchstart") body.classList.add("touch");
  if (target.closest(".native")) return;
  const mayScroll = type !== "touchend" && target.closest("#list");
  if (event.cancelable && !mayScroll) event.preventDefault();
  // Pyxel's tap to start must reach it. That finger is never known here, so it does no more.
  if (!isRunning()) return;
  event.stopPropagation();
  if (type === "touchcancel") return forgetFingers();
  if (type === "touchstart") send("touch");
  for (const touch of event.changedTouches) {
    const finger = fingers.get(touch.identifier);
    if (type === "touchstart") land(touch, event.timeStamp);
    else if (finger) (type === "touchmove" ? move : lift)(finger, touch);
  }
}

body.classList.toggle("touch", matchMedia("(pointer: coarse)").matches);
const first = { capture: true, passive: false };
for (const type of ["touchstart", "touchmove", "touchend", "touchcancel"]) addEventListener(type, touched, first);
for (const type of ["pointerdown", "pointermove", "pointerup"]) {
  addEventListener(type, (event) => event.pointerType === "touch" && event.stopPropagation(), first);
}
addEventListener("gesturestart", (event) => event.preventDefault(), first); // Safari's pinch.
// A finger that stops or scrolls the list is not pressing a row.
byId("list").addEventListener("scroll", () => fingers.forEach(leaveButton));
byId("menu").addEventListener("contextmenu", (event) => event.preventDefault());
