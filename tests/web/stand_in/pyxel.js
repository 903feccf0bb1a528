// A stand-in for Pyxel's browser runtime, which is in no package registry. It starts as the real
// one does, on real Pyodide. As SDL does, it makes a mouse click of any touch that reaches it.

const HERE = new URL(".", document.currentScript.src);
window.standIn = { input: [], errors: [], held: false };
addEventListener("error", (event) => standIn.errors.push(event.message));
addEventListener("unhandledrejection", (event) => standIn.errors.push(String(event.reason)));

async function download(name) {
  const response = await fetch(new URL(name, HERE));
  if (!response.ok) throw new Error(`cannot fetch ${name}`);
  return response.text();
}

async function launchPyxel({ command, name, base64, gamepad }) {
  if (command !== "play" || gamepad) throw new Error("the stand-in only plays, with no touch pad");
  const screen = document.querySelector("div#pyxel-screen");
  const canvas = screen.appendChild(Object.assign(document.createElement("canvas"), { id: "canvas" }));
  canvas.style.imageRendering = "pixelated";

  const { loadPyodide } = await import(new URL("pyodide/pyodide.mjs", HERE));
  const pyodide = (standIn.pyodide = await loadPyodide());
  pyodide.FS.mkdirTree("/runtime/pyxel");
  for (const [file, text] of Object.entries(JSON.parse(await download("package.json")))) {
    pyodide.FS.writeFile(`/runtime/pyxel/${file}`, text);
  }

  const prompt = screen.appendChild(Object.assign(document.createElement("img"), { id: "pyxel-prompt" }));
  await new Promise((go) => ["click", "touchstart"].forEach((type) => document.body.addEventListener(type, go)));
  prompt.remove();
  await new Promise((go) => setTimeout(go));

  pyodide.FS.writeFile(name, Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0)));
  pyodide.runPython(`
    import sys
    sys.path.append("/runtime")
    import pyxel.cli
    pyxel.cli.play_pyxel_app(${JSON.stringify(name)})
  `);
}

standIn.open = (width, height) => {
  const canvas = Object.assign(document.getElementById("canvas"), { width, height });
  if (standIn.speaker) return;
  standIn.speaker = new AudioContext();
  const point = ({ clientX, clientY }) => {
    const box = canvas.getBoundingClientRect();
    standIn.input.push(["mouse", ((clientX - box.left) * width) / box.width, ((clientY - box.top) * height) / box.height]);
  };
  const click = (where) => {
    point(where);
    standIn.input.push(["down", "MOUSE_BUTTON_LEFT"], ["up", "MOUSE_BUTTON_LEFT"]);
  };
  canvas.addEventListener("mousemove", point);
  canvas.addEventListener("mousedown", click);
  canvas.addEventListener("touchstart", (event) => click(event.changedTouches[0]));
  const keyName = ({ code }) => "KEY_" + code.replace(/^(Key|Digit|Arrow)/, "").replace("Enter", "Return").toUpperCase();
  addEventListener("keydown", (event) => standIn.input.push(["down", keyName(event)]));
  addEventListener("keyup", (event) => standIn.input.push(["up", keyName(event)]));
};

standIn.takeInput = () => JSON.stringify(standIn.input.splice(0));

standIn.present = (pixels, colours) => {
  const canvas = document.getElementById("canvas");
  const picture = new ImageData(canvas.width, canvas.height);
  const view = new DataView(picture.data.buffer);
  pixels.forEach((index, place) => view.setUint32(4 * place, (colours[index] << 8) | 255));
  canvas.getContext("2d").putImageData(picture, 0, 0);
};

standIn.run = (frame) => {
  requestAnimationFrame(function again() {
    if (!standIn.held) frame();
    requestAnimationFrame(again);
  });
};
