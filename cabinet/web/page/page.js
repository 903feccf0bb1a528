// The page's half of the bridge to bridge.py, and its care of keys, sound and focus.

const CANCELLED_KEYS = /^(Arrow.*| |Enter|Page.*|Home|End|Tab|F\d+)$/;
const SCROLLING_KEYS = /^(ArrowUp|ArrowDown|Home|End)$/;
const PAGES = { PageUp: -0.8, PageDown: 0.8 };
const BROWSER_KEYS = /^(Tab|F5|F12)$/;
const PRESSING_KEYS = /^(Enter| )$/;
const PYXELS_KEYS = /^(KeyR|Digit\d|Enter)$/; // With Alt, these restart it, take pictures and so on.

const body = document.body;
const byId = (id) => document.getElementById(id);
const isRunning = () => body.dataset.stage === "running";
const isTouch = () => body.classList.contains("touch");
const events = [];
let bridge = null;
let uncoveredAt = Infinity; // When the game started, or the dialog last closed.

function send(...event) {
  if (isRunning()) events.push(event);
}

function bytesOf(base64) {
  const letters = atob(base64);
  const bytes = new Uint8Array(letters.length);
  for (let place = 0; place < bytes.length; place++) bytes[place] = letters.charCodeAt(place);
  return bytes;
}

// Made from bytes, a font needs no leave of the host's content security policy.
document.fonts.add(new FontFace("Cabinet", bytesOf(SITE.font)));

// What Python calls.
window.cabinetPage = {
  get touchScreen() {
    return isTouch();
  },
  connect(pythonSide) {
    bridge = pythonSide;
    uncoveredAt = performance.now();
    enter("running");
  },
  takeEvents: () => (events.length ? JSON.stringify(events.splice(0)) : ""),
  show(text) {
    showPanel(JSON.parse(text));
    matchHistory();
    // An iPhone's mute switch silences any other kind of audio session.
    if (navigator.audioSession) navigator.audioSession.type = shown.muted ? "ambient" : "playback";
  },
  fullscreen: (on) => wantFullscreen(on),
  share: () => queueMicrotask(openDialog),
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
const isBound = (name) => shown.keys.includes(name);

function isForThePage(event) {
  const { key, target } = event;
  const presses = PRESSING_KEYS.test(key);
  // In a menu the focus is on the cursor's row, and the app presses that.
  if (presses && target.matches?.("button") && !target.closest(".is-menu .row")) return true;
  if (event.type === "keyup") return false;
  // A press that was held up while Python started was made before there was anything to see.
  if (event.timeStamp < uncoveredAt) return true;
  // The key that pressed a button may still be down when the button loses the focus.
  if (byId("files").open || event.metaKey || (presses && event.repeat)) return true;
  if (target.id === "reading" && target.tabIndex === 0 && shown.cursor !== null && SCROLLING_KEYS.test(key)) return true;
  if ((event.altKey || event.getModifierState("AltGraph")) && (PYXELS_KEYS.test(event.code) || /^r$/i.test(key))) return true;
  // Pyxel would read Ctrl-R as R.
  if (event.ctrlKey && !isBound("LCTRL") && !isBound("RCTRL")) return true;
  return BROWSER_KEYS.test(key) && (event.shiftKey || !isBound(key.toUpperCase()));
}

function key(event) {
  if (isForThePage(event)) {
    event.stopPropagation();
    if (event.repeat && PRESSING_KEYS.test(event.key)) event.preventDefault();
  } else if (isRunning()) {
    if (event.ctrlKey || CANCELLED_KEYS.test(event.key)) event.preventDefault();
    if (event.type === "keydown" && event.key in PAGES) byId("reading").scrollBy(0, PAGES[event.key] * byId("reading").clientHeight);
    // An arrow takes the focus from a button that Tab has reached, unless that is the cursor's.
    if (event.type === "keydown" && /^Arrow/.test(event.key) && !event.target.closest(".is-menu .row")) event.target.blur();
  }
}

for (const type of ["keydown", "keypress", "keyup"]) addEventListener(type, key, true);

// Focus. A hidden or closed tab gets no more updates, so this cannot wait in the queue.

function pause() {
  if (!isRunning()) return;
  forgetPointers();
  bridge.pause();
}

function hide() {
  pause();
  for (const speaker of speakers) speaker.suspend().catch(() => {});
}

addEventListener("blur", pause);
addEventListener("pagehide", hide);
matchMedia("(orientation: portrait)").addEventListener("change", pause);
document.addEventListener("visibilitychange", () => (document.hidden ? hide() : wakeSpeakers()));
