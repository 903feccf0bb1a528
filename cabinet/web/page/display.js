// The size of the picture, and fullscreen.

const WIDTH = 224;

// Pyxel crops a canvas that is smaller than its screen, so the canvas keeps one size, and a
// transform fits it to the room that the panel leaves.
new ResizeObserver(([{ contentRect: room }]) => {
  const glass = byId("glass");
  const scale = Math.min(room.width / glass.offsetWidth, room.height / glass.offsetHeight);
  byId("frame").style.setProperty("--scale", scale);
  // Where a board pixel is only a few of the device's, hard edges would make their widths uneven.
  const pixels = (scale * glass.offsetWidth * devicePixelRatio) / WIDTH;
  glass.classList.toggle("smooth", pixels < 4 && Math.abs(pixels - Math.round(pixels)) > 0.002);
}).observe(byId("frame"));

// Pyxel measures the canvas as transformed, so the transform is off whenever it may look: as it
// starts, and in these events, which come just before a frame is painted.
for (const type of ["resize", "fullscreenchange"]) {
  addEventListener(type, () => {
    body.classList.add("measuring");
    requestAnimationFrame(() => body.classList.remove("measuring"));
  }, true);
}

// Fullscreen takes the whole page, so that swipes and buttons still work. It needs a gesture, so a
// stored choice waits for one.

let fullscreenWanted = false;
let fullscreenPending = false;

function wantFullscreen(on) {
  fullscreenWanted = fullscreenPending = on;
  byId("fullscreen").hidden = true;
  if (on) enterFullscreen();
  else if (document.fullscreenElement) document.exitFullscreen().catch(() => {});
}

function enterFullscreen() {
  if (!fullscreenPending || navigator.userActivation?.isActive === false) return;
  fullscreenPending = false;
  const refused = () => events.push(["no fullscreen"]);
  if (document.fullscreenEnabled) document.documentElement.requestFullscreen().catch(refused);
  else refused();
}

// The browser takes Esc to leave fullscreen. That pauses, as Esc does, and the choice stands.
document.addEventListener("fullscreenchange", () => {
  const left = fullscreenWanted && !document.fullscreenElement;
  byId("fullscreen").hidden = !left;
  if (left) pause();
});

byId("fullscreen").addEventListener("click", () => wantFullscreen(true));
for (const type of ["touchend", "mousedown", "keydown"]) addEventListener(type, enterFullscreen, true);
