// The page's half of the bridge to bridge.py, and its care of keys, sound and focus.

const CANCELLED_KEYS = /^(Arrow.*| |Page.*|Home|End|Tab|F\d+)$/;
const BROWSER_KEYS = /^(Tab|F5|F12)$/;
const PRESSING_KEYS = /^(Enter| )$/;
const DOUBLE_TAP = 350; // Milliseconds.

const body = document.body;
const byId = (id) => document.getElementById(id);
const isRunning = () => body.dataset.stage === "running";
const isTouch = () => body.classList.contains("touch");
const events = [];
let bridge = null;
let startedAt = Infinity;

function send(...event) {
  if (isRunning()) events.push(event);
}

// What bridge.py calls.
window.cabinetPage = {
  get touchScreen() {
    return isTouch();
  },
  connect(pythonSide) {
    bridge = pythonSide;
    startedAt = performance.now();
    enter("running");
  },
  takeEvents: () => (events.length ? JSON.stringify(events.splice(0)) : ""),
  show(text) {
    const state = JSON.parse(text);
    // The keys go to a screen that opens on the canvas, and not to the button that opened it.
    if (state.screen !== shown.screen && !state.touch) document.activeElement.closest("main button")?.blur();
    // An iPhone's mute switch silences any other kind of audio session.
    if (navigator.audioSession) navigator.audioSession.type = state.muted ? "ambient" : "playback";
    if (!state.welcome) byId("welcome").hidden = true;
    showPanel(state);
  },
  fullscreen: (on) => wantFullscreen(on),
};

// Sound. A browser lets it start only from a gesture, and a finger counts only once it lifts.

const speakers = [];
if (window.AudioContext) {
  window.AudioContext = class extends AudioContext {
    constructor(...options) {
      super(...options);
      speakers.push(this);
    }
  };
}

function wakeSpeakers() {
  for (const speaker of speakers) {
    if (speaker.state !== "running") speaker.resume().catch(() => {});
  }
}

for (const type of ["touchend", "mousedown", "keydown"]) addEventListener(type, wakeSpeakers, true);

// Keys. Pyxel hears all that reach it, and cancels what the browser would have done.

// A key that the player has given an action, as the MAME layout does with Ctrl, Tab and F5.
const isBound = (name) => shown.keys?.includes(name);

function isForThePage(event) {
  const presses = PRESSING_KEYS.test(event.key);
  if (presses && event.target.matches?.("button")) return true;
  if (event.type === "keyup") return false;
  // The key that pressed a button may still be down when the button loses the focus.
  if (byId("files").open || event.metaKey || (presses && event.repeat)) return true;
  // Pyxel would read Ctrl-R as R.
  if (event.ctrlKey && !isBound("LCTRL") && !isBound("RCTRL")) return true;
  return BROWSER_KEYS.test(event.key) && (event.shiftKey || !isBound(event.key.toUpperCase()));
}

function key(event) {
  if (isForThePage(event)) event.stopPropagation();
  else if (isRunning() && !event.altKey && (event.ctrlKey || CANCELLED_KEYS.test(event.key))) event.preventDefault();
}

for (const type of ["keydown", "keypress", "keyup"]) addEventListener(type, key, true);

// A press that was held up while Python started was made before there was anything to see.
for (const type of ["keydown", "mousedown"]) {
  addEventListener(type, (event) => {
    if (isRunning() && event.timeStamp < startedAt) event.stopPropagation();
  }, true);
}

// Focus. A hidden or closed tab gets no more updates, so this cannot wait in the queue.

function pause() {
  if (!isRunning()) return;
  forgetFingers();
  bridge.pause();
}

function hide() {
  pause();
  for (const speaker of speakers) speaker.suspend().catch(() => {});
}

addEventListener("blur", pause);
addEventListener("pagehide", hide);
document.addEventListener("visibilitychange", () => (document.hidden ? hide() : wakeSpeakers()));
addEventListener("hashchange", () => send("fragment", location.hash));
