// Starting Pyxel. The stages are loading, ready (for Pyxel's tap), starting and running; or failed.

const SLOW_AFTER = 20000; // Milliseconds.
const IMAGES = ["pyxel_logo_76x32", "click_to_start_114x14", "touch_to_start_114x14"];

function enter(stage, message = "") {
  body.dataset.stage = stage;
  byId("message").textContent = message;
  byId("retry").hidden = stage !== "failed";
}

function fail(fault) {
  if (body.dataset.stage === "failed") return;
  console.warn(fault);
  enter("failed", body.dataset.stage === "loading" ? whyNotFetched() : "Cabinet could not start.");
  byId("retry").focus();
  addEventListener("online", () => location.reload());
}

function whyNotFetched() {
  const { host, protocol } = new URL(SITE.runtime, location);
  if (protocol === "file:") return "This copy of Cabinet runs only from a web server, not from disk.";
  return `Cabinet could not download its engine from ${host}. Check your connection and any content blocker.`;
}

// Pyodide only logs some failed downloads, and then waits for ever. Gives a function that stops
// the watching.
function watchDownloads() {
  const { fetch } = window;
  const { instantiateStreaming } = WebAssembly;
  const watched = (promise) => (promise.catch(fail), promise);
  window.fetch = (...request) => {
    const answer = fetch(...request);
    watched(answer.then((got) => (got.ok ? got.clone().blob() : Promise.reject(`${got.url}: ${got.status}`))));
    return answer;
  };
  WebAssembly.instantiateStreaming = (...source) => watched(instantiateStreaming(...source));
  return () => {
    window.fetch = fetch;
    WebAssembly.instantiateStreaming = instantiateStreaming;
  };
}

function load(tag, src) {
  return new Promise((resolve, reject) => {
    const element = Object.assign(document.createElement(tag), { src });
    element.onload = () => resolve(element);
    element.onerror = () => reject(`${src} cannot be fetched`);
    if (tag === "script") document.head.append(element);
  });
}

function promptShown(shown) {
  return new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if ((byId("pyxel-prompt") !== null) !== shown) return;
      observer.disconnect();
      resolve();
    });
    observer.observe(byId("pyxel-screen"), { childList: true });
  });
}

// All that has been fetched from Pyxel's folder and from Pyodide's.
function engineFiles(images) {
  const folders = [SITE.runtime, PYODIDE_URL].map((script) => new URL(".", new URL(script, location)).href);
  const fetched = performance.getEntriesByType("resource").map((entry) => entry.name);
  const ours = fetched.filter((address) => folders.some((folder) => address.startsWith(folder)));
  return [...new Set([...ours, ...images.map((image) => image.src)])].filter((name) => !name.endsWith(".ico"));
}

async function followPrompt(images, stopWatching) {
  await promptShown(true);
  stopWatching();
  if (body.dataset.stage !== "loading") return;
  enter("ready", isTouch() ? "Tap to switch on." : "Click or press Enter to switch on.");
  keepOfflineCopy({ ...SITE, engineFiles: engineFiles(images) }).catch(console.warn);
  await promptShown(false);
  enter("starting", "Switching on\u2026");
}

async function launch(app) {
  byId("retry").addEventListener("click", () => location.reload());
  setTimeout(() => {
    if (body.dataset.stage !== "loading") return;
    enter("loading", "Still loading. The first visit fetches about 9 MB.");
    byId("retry").hidden = false;
  }, SLOW_AFTER);
  const stopWatching = watchDownloads();
  try {
    // Pyxel would wait for ever for an image that fails.
    const folder = new URL("images/", new URL(SITE.runtime, location));
    const [, ...images] = await Promise.all([
      load("script", SITE.runtime),
      ...IMAGES.map((name) => load("img", `${folder}${name}.png`)),
    ]);
    document.head.append(byId("icon")); // The last icon wins, and Pyxel adds one.
    followPrompt(images, stopWatching);
    // The loader rewrites the viewport tag at once, and drops `viewport-fit`.
    const viewport = document.querySelector("meta[name=viewport]");
    const { content } = viewport;
    const launched = launchPyxel(app);
    viewport.content = content;
    await launched;
    if (!isRunning()) fail("Python ended before the game began");
  } catch (fault) {
    // A running Pyxel leaves Python by throwing, and shows its own faults.
    if (!isRunning()) fail(fault);
  }
}
