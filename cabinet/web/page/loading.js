// Starting Pyxel. The stages are loading, starting and running; or failed.

const SLOW_AFTER = 20000; // Milliseconds.
const IMAGES = ["pyxel_logo_76x32", "click_to_start_114x14", "touch_to_start_114x14"];

function enter(stage, message = "") {
  body.dataset.stage = stage;
  byId("message").textContent = message;
  byId("retry").hidden = stage !== "failed";
}

let failure = null;
let blockedBy = ""; // What the host's content security policy has refused.

function fail(error) {
  if (failure) return;
  console.warn(error);
  failure = { error, stage: body.dataset.stage };
  enter("failed", explainFailure());
  byId("retry").focus();
  addEventListener("online", () => location.reload());
}

function explainFailure() {
  const { host, protocol } = new URL(SITE.runtime, location);
  const refused = performance.getEntriesByType("resource").find((file) => file.responseStatus >= 400 && !file.name.endsWith(".ico"));
  const { url = refused?.name, status = refused?.responseStatus } = failure.error ?? {};
  if (blockedBy) return `This site's content security policy stops Cabinet: ${blockedBy}.`;
  if (!window.WebAssembly || failure.error instanceof WebAssembly.CompileError) {
    return "This browser cannot run Cabinet's engine. It needs WebAssembly with SIMD.";
  }
  if (failure.stage !== "loading") {
    const hasWebGl = document.createElement("canvas").getContext("webgl2");
    return hasWebGl ? "Cabinet could not start." : "Cabinet needs WebGL 2, which this browser has switched off or lacks.";
  }
  if (protocol === "file:") return "This copy of Cabinet runs only from a web server, not from disk.";
  if (status) return `${new URL(url).host} answered with error ${status} for ${url.split("/").pop()}, a part of Cabinet's engine.`;
  return `Cabinet could not download its engine from ${host}. Check your connection and any content blocker.`;
}

// The browser may report a refusal after the failure that it caused.
addEventListener("securitypolicyviolation", ({ disposition, effectiveDirective, blockedURI }) => {
  if (disposition !== "enforce" || blockedBy || /^(data|.*-extension)|\.(ico|webmanifest)$/.test(blockedURI)) return;
  const what = blockedURI.endsWith("eval") ? "'unsafe-eval'" : URL.parse?.(blockedURI)?.origin ?? blockedURI;
  blockedBy = `its ${effectiveDirective} must allow ${what}`;
  if (failure) enter("failed", explainFailure());
});

// Pyodide only logs some failed downloads, and then waits for ever. Gives a function that stops
// the watching.
function watchDownloads() {
  const { fetch } = window;
  const { instantiateStreaming } = WebAssembly;
  const watched = (promise) => (promise.catch(fail), promise);
  window.fetch = (...request) => {
    const answer = fetch(...request);
    watched(answer.then((got) => (got.ok ? got.clone().blob() : Promise.reject(got))));
    return answer;
  };
  WebAssembly.instantiateStreaming = (answer, ...imports) =>
    watched(instantiateStreaming(Promise.resolve(answer).then(asWasm), ...imports));
  return () => {
    window.fetch = fetch;
    WebAssembly.instantiateStreaming = instantiateStreaming;
  };
}

// An older server does not know the type, without which a browser refuses the file.
function asWasm(answer) {
  const headers = { "Content-Type": "application/wasm" };
  const isRight = !answer.ok || answer.headers.get("Content-Type") === headers["Content-Type"];
  return isRight ? answer : new Response(answer.body, { headers });
}

function load(tag, src) {
  return new Promise((resolve, reject) => {
    const element = Object.assign(document.createElement(tag), { src });
    element.onload = () => resolve(element);
    element.onerror = () => reject(`${src} cannot be fetched`);
    if (tag === "script") document.head.append(element);
  });
}

function promptShown() {
  return new Promise((resolve) => {
    new MutationObserver(() => byId("pyxel-prompt") && resolve()).observe(byId("pyxel-screen"), { childList: true });
  });
}

// All that has been fetched from Pyxel's folder and from Pyodide's.
function engineFiles(images) {
  const folders = [SITE.runtime, PYODIDE_URL].map((script) => new URL(".", new URL(script, location)).href);
  const fetched = performance.getEntriesByType("resource").map((entry) => entry.name);
  const ours = fetched.filter((address) => folders.some((folder) => address.startsWith(folder)));
  return [...new Set([...ours, ...images.map((image) => image.src)])].filter((name) => !name.endsWith(".ico"));
}

// Pyxel waits for a click, so that its sound may start. Ours wakes at the first real press, which
// can then start a game too.
async function answerPrompt(images, stopWatching) {
  await promptShown();
  await cabinetStore.loading;
  stopWatching();
  if (failure) return;
  enter("starting", "Starting\u2026");
  body.click();
  // Not until Python has started, which copying the engine would slow.
  const copy = { ...SITE, engineFiles: engineFiles(images) };
  setTimeout(() => keepOfflineCopy(copy).catch(console.warn), SETTLED_AFTER);
}

async function launch({ script, base64 }) {
  enter("loading", "Loading\u2026");
  byId("retry").addEventListener("click", () => location.reload());
  setTimeout(() => {
    if (body.dataset.stage !== "loading") return;
    enter("loading", "Still loading. The first visit fetches about 9 MB.");
    byId("retry").hidden = false;
  }, SLOW_AFTER);
  try {
    const stopWatching = watchDownloads();
    new Function(""); // The engine needs this, and a policy may forbid it: find out before the download.
    // Pyxel would wait for ever for an image that fails.
    const folder = new URL("images/", new URL(SITE.runtime, location));
    const [, ...images] = await Promise.all([
      load("script", SITE.runtime),
      ...IMAGES.map((name) => load("img", `${folder}${name}.png`)),
    ]);
    document.head.append(byId("icon")); // The last icon wins, and Pyxel adds one.
    answerPrompt(images, stopWatching);
    // The loader rewrites the viewport tag at once, and drops `viewport-fit`.
    const viewport = document.querySelector("meta[name=viewport]");
    const { content } = viewport;
    const launched = launchPyxel({ command: "run", script });
    viewport.content = content;
    cabinetPage.app = bytesOf(base64);
    await launched;
    if (!isRunning()) fail("Python ended before the game began");
  } catch (error) {
    // A running Pyxel leaves Python by throwing, and shows its own errors.
    if (!isRunning()) fail(error);
  }
}
