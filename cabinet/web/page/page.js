// The page round Pyxel: loading, keys, sound, fullscreen, and its half of the bridge to browser.py.

const SLOW_AFTER = 20000; // Milliseconds.
const SCROLLING_KEYS = /^(Arrow.*| |Page.*|Home|End|F11)$/;
const BROWSER_KEYS = /^(Tab|F5|F12)$/;
const FAILED =
  "Cabinet could not fetch Pyxel, the engine that it runs on, from cdn.jsdelivr.net. " +
  "Check your connection and any content blocker, then reload the page.";

const body = document.body;
const isRunning = () => body.dataset.stage === "running";
const events = [];
let rest = () => {};

function send(...event) {
  if (isRunning()) events.push(event);
}

function enter(stage, message = "") {
  body.dataset.stage = stage;
  document.getElementById("message").textContent = message;
}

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

// Fullscreen takes the whole page, so that swipes and buttons still work. It too needs a gesture,
// so a stored choice waits for one.

let fullscreenOwed = false;

function payFullscreen() {
  if (!fullscreenOwed || navigator.userActivation?.isActive === false) return;
  fullscreenOwed = false;
  if (!document.fullscreenEnabled) events.push(["windowed", true]);
  else document.documentElement.requestFullscreen().catch(() => events.push(["windowed", true]));
}

document.addEventListener("fullscreenchange", () => {
  if (!document.fullscreenElement) send("windowed", false);
});

for (const type of ["touchend", "mousedown", "keydown"]) {
  addEventListener(type, wakeSpeakers, true);
  addEventListener(type, payFullscreen, true);
}

// Fingers, buttons and keys.

body.classList.toggle("touch", matchMedia("(pointer: coarse)").matches);
addEventListener("touchstart", () => body.classList.add("touch"), true);
const releaseFingers = watchFingers({ send, isRunning, glass: document.getElementById("glass") });

for (const button of document.querySelectorAll("button")) {
  button.addEventListener("click", () => {
    send("press", button.dataset.action);
    button.blur(); // Enter and Space go back to the game.
  });
}

function keyDown(event) {
  const onButton = event.target.matches?.("button") && /^(Enter| )$/.test(event.key);
  // Pyxel would swallow these, and read Ctrl-R as a rewind.
  if (onButton || event.ctrlKey || event.metaKey || BROWSER_KEYS.test(event.key)) {
    event.stopPropagation();
  } else if (SCROLLING_KEYS.test(event.key) && !event.altKey) {
    event.preventDefault();
  }
}

// Pyxel starts only on a click or a touch. The key must be up by then, or it would start a game.
function keyUp(event) {
  if (body.dataset.stage === "ready" && /^(Enter| )$/.test(event.key)) body.click();
}

addEventListener("keydown", keyDown, true);
addEventListener("keyup", keyUp, true);

// A hidden tab gets no updates, so the pause waits in the queue, but saving and silence cannot.

function hide() {
  releaseFingers();
  send("press", "PAUSE");
  for (const speaker of speakers) speaker.suspend().catch(() => {});
  try {
    rest();
  } catch (fault) {
    console.warn(fault); // An uncaught error would open Pyxel's overlay.
  }
}

document.addEventListener("visibilitychange", () => (document.hidden ? hide() : wakeSpeakers()));
addEventListener("pagehide", hide);

// What browser.py calls.

window.cabinetPage = {
  get touchScreen() {
    return body.classList.contains("touch");
  },
  connect(onHide) {
    rest = onHide;
    enter("running");
  },
  takeEvents() {
    return events.length ? JSON.stringify(events.splice(0)) : "";
  },
  show(state) {
    for (const [name, on] of Object.entries(JSON.parse(state))) body.classList.toggle(name, on);
  },
  fullscreen(on) {
    fullscreenOwed = on;
    if (on) payFullscreen();
    else if (document.fullscreenElement) document.exitFullscreen().catch(() => {});
  },
};

// Loading: loading, ready for Pyxel's tap, starting, running; or failed.

function followPrompt() {
  const prompting = document.getElementById("pyxel-prompt") !== null;
  const stage = body.dataset.stage;
  if (prompting && stage === "loading") {
    enter("ready", cabinetPage.touchScreen ? "Tap to switch on." : "Click or press Enter to switch on.");
  } else if (!prompting && stage === "ready") {
    enter("starting", "Switching on\u2026");
  }
}

async function launch(runtime, app) {
  setTimeout(() => {
    if (body.dataset.stage === "loading") {
      enter("loading", "Still loading. The first visit fetches about 9 MB from cdn.jsdelivr.net.");
    }
  }, SLOW_AFTER);
  new MutationObserver(followPrompt).observe(body, { childList: true, subtree: true });
  try {
    await new Promise((onload, onerror) => {
      document.head.append(Object.assign(document.createElement("script"), { src: runtime, onload, onerror }));
    });
    document.head.append(document.getElementById("icon")); // The last icon wins, and Pyxel adds one.
    await launchPyxel(app);
  } catch (fault) {
    // A running Pyxel leaves Python by throwing, and shows its own faults.
    if (isRunning()) return;
    console.error(fault);
    const fetched = body.dataset.stage !== "loading";
    enter("failed", fetched ? "Cabinet could not start. Reload the page to try again." : FAILED);
  }
}
