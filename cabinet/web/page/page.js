// The page's half of the bridge to bridge.py, and its care of keys, sound and focus.

const SCROLLING_KEYS = /^(Arrow.*| |Page.*|Home|End|F11)$/;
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
  show: (state) => showPanel(JSON.parse(state)),
  fullscreen: (on) => wantFullscreen(on),
  crt: (on) => void body.classList.toggle("crt", on),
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

function isForThePage(event) {
  if (event.target.matches?.("button") && PRESSING_KEYS.test(event.key)) return true;
  if (event.type === "keyup") return false;
  // Pyxel would read Ctrl-R as R.
  return byId("files").open || event.ctrlKey || event.metaKey || BROWSER_KEYS.test(event.key);
}

function key(event) {
  if (isForThePage(event)) event.stopPropagation();
  else if (SCROLLING_KEYS.test(event.key) && !event.altKey) event.preventDefault();
  // Pyxel starts only on a click or a touch. The key must be up by then, or it would start a game.
  const switchesOn = event.type === "keyup" && PRESSING_KEYS.test(event.key);
  if (switchesOn && body.dataset.stage === "ready") body.click();
}

for (const type of ["keydown", "keypress", "keyup"]) addEventListener(type, key, true);

// The second half of a double press on "switch on" is held up while Python starts.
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
