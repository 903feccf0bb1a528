// Fingers, as swipes, taps and presses of the page's buttons.
//
// Every touch is cancelled and kept from Pyxel, whose SDL would turn it into a mouse click. That
// also stops the browser from scrolling, zooming or reloading.

const SWIPE = 14; // CSS pixels of travel.
const TURN_BIAS = 1.4; // To turn a swipe, the other axis must lead by this much.
const REPEAT_AFTER = 400; // Milliseconds.

function watchFingers({ send, isRunning, glass }) {
  const fingers = new Map();

  function land(touch) {
    const button = touch.target.closest?.("button");
    const finger = { x: touch.clientX, y: touch.clientY, way: null, button };
    // A near miss between two buttons is not a tap on the game.
    finger.taps = !touch.target.closest?.("nav");
    fingers.set(touch.identifier, finger);
    button?.classList.add("down");
    if (button?.dataset.repeat) {
      finger.timer = setTimeout(function again() {
        finger.repeated = true;
        send("press", button.dataset.action);
        finger.timer = setTimeout(again, Number(button.dataset.repeat));
      }, REPEAT_AFTER);
    }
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
    // A thumb rolls as it presses, so it takes more to swipe off a button.
    if (finger.repeated || more < (finger.button ? 2 * SWIPE : SWIPE)) return;
    const way = more === Math.abs(dx) ? (dx > 0 ? "RIGHT" : "LEFT") : dy > 0 ? "DOWN" : "UP";
    finger.x = touch.clientX;
    finger.y = touch.clientY;
    if (way === finger.way || (finger.way && more < TURN_BIAS * less)) return;
    leaveButton(finger);
    finger.way = way;
    send("swipe", way);
  }

  function lift(finger, touch) {
    move(finger, touch);
    if (finger.button) {
      if (!finger.repeated) send("press", finger.button.dataset.action);
    } else if (finger.taps && !finger.way) {
      const box = glass.getBoundingClientRect();
      send("tap", (finger.x - box.left) / box.width, (finger.y - box.top) / box.height);
    }
    leaveButton(finger);
    fingers.delete(touch.identifier);
  }

  function releaseAll() {
    fingers.forEach(leaveButton);
    fingers.clear();
    send("release");
  }

  function handle(event) {
    if (event.cancelable) event.preventDefault();
    // Pyxel's tap to start must reach it. That finger is never known here, so it does no more.
    if (!isRunning()) return;
    event.stopPropagation();
    if (event.type === "touchcancel") return releaseAll();
    for (const touch of event.changedTouches) {
      const finger = fingers.get(touch.identifier);
      if (event.type === "touchstart") land(touch);
      else if (finger) (event.type === "touchmove" ? move : lift)(finger, touch);
    }
  }

  const first = { capture: true, passive: false };
  for (const type of ["touchstart", "touchmove", "touchend", "touchcancel"]) {
    addEventListener(type, handle, first);
  }
  for (const type of ["pointerdown", "pointermove", "pointerup"]) {
    addEventListener(type, (event) => event.pointerType === "touch" && event.stopPropagation(), first);
  }
  // Safari's pinch.
  addEventListener("gesturestart", (event) => event.preventDefault(), first);
  return releaseAll;
}
