// The top screen's menu, buttons and slider as page controls, for fingers. Elements are kept from
// one change to the next, so that one that is held stays under its finger. Text is only ever text.

const COLUMNS = 6;
const LEAVING = ["MENU", "BACK"];
const TOGGLES = [...LEAVING, "PLAY_OR_PAUSE", "FREEZE"]; // They stop play, and a second press undoes the first.
const SLOW_ACTIONS = ["JUMP_BACK", "PREVIOUS_LEVEL", "NEXT_LEVEL"];

let shown = { screen: null, rows: [] };
let changedAt = 0; // When another screen came on top.
let scrubbing = false;

function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

const copyOf = (template) => byId(template).content.firstElementChild.cloneNode(true);

function fill(parent, items, make, update) {
  while (parent.children.length > items.length) parent.lastElementChild.remove();
  while (parent.children.length < items.length) parent.append(make());
  items.forEach((item, place) => update(parent.children[place], item, place));
}

function showButton(element, { action, label, repeats, is_enabled = true }) {
  if (element.textContent !== label || element.disabled === is_enabled) element.changedAt = performance.now();
  element.disabled = !is_enabled;
  element.dataset.action = action;
  element.dataset.repeat = repeats ? (SLOW_ACTIONS.includes(action) ? "slow" : "fast") : "";
  setText(element, label);
}

function showRow(element, { label, value, detail, help, is_switch, is_destructive }, place) {
  const [choice, less, output, more, under] = element.children;
  element.dataset.row = place;
  element.classList.toggle("valued", value !== null);
  element.classList.toggle("switch", is_switch);
  element.classList.toggle("destructive", is_destructive);
  // Beside a value there is little room, so its help goes under the whole row.
  const [inside, below] = value === null ? [help, ""] : ["", help];
  [label, detail, inside].forEach((text, part) => setText(choice.children[part], text));
  setText(under, below);
  setText(output, value ?? "");
  less.ariaLabel = `${label}: previous`;
  more.ariaLabel = `${label}: next`;
}

function showHint(element, parts) {
  parts.forEach((text, part) => setText(element.children[part], text));
}

function showMenu(state, isNew) {
  byId("menu").hidden = !state.rows.length;
  setText(byId("title"), state.title);
  byId("menu").classList.toggle("typing", state.entry !== "");
  fill(byId("entry"), [...state.entry], () => document.createElement("b"), (element, letter, place) => {
    setText(element, letter);
    element.classList.toggle("on", place === state.cursor);
  });
  setText(byId("notice"), state.notice);
  fill(byId("lines"), state.lines, () => document.createElement("p"), setText);
  fill(byId("rows"), state.rows, () => copyOf("row"), showRow);
  if (!isNew) return;
  byId("list").scrollTop = 0;
  if (state.cursor && !state.entry) byId("rows").children[state.cursor]?.scrollIntoView({ block: "nearest" });
}

// A phone shows no scroll bar, and a list may happen to be cut between two rows.
new IntersectionObserver((changes) => (byId("more").hidden = changes.at(-1).isIntersecting), {
  root: byId("list"),
  rootMargin: "16px",
}).observe(byId("end"));

function showPanel(state) {
  const isNew = state.screen !== shown.screen || state.rows.length !== shown.rows.length;
  if (isNew) changedAt = performance.now();
  // Once a linked game is open, the address drops it, or every restart would open it again.
  if (isNew && location.hash.startsWith("#game=")) history.replaceState(null, "", location.pathname + location.search);
  shown = state;
  body.classList.toggle("touch", state.touch);
  body.classList.toggle("in-menu", state.rows.length > 0);
  showMenu(state, isNew);
  const leaving = state.buttons.find(({ action }) => LEAVING.includes(action));
  showButton(byId("leave"), leaving ?? { action: "MENU", label: state.rows.length ? "Back" : "Menu" });
  const others = state.buttons.filter((button) => button !== leaving);
  fill(byId("buttons"), others, () => document.createElement("button"), showButton);
  byId("buttons").style.setProperty("--columns", Math.min(others.length, COLUMNS));
  byId("buttons").style.setProperty("--side-columns", others.length > 4 ? COLUMNS / 2 : 2);
  fill(byId("marks"), state.marks, () => document.createElement("i"), (tick, share) => (tick.style.left = `${100 * share}%`));
  fill(byId("help"), state.hints, () => copyOf("hint"), showHint);
  setText(byId("mute"), state.muted ? "Unmute" : "Mute");
  byId("mute").classList.toggle("on", state.muted);
  byId("slider").hidden = state.slider === null;
  if (!scrubbing) byId("slider").value = state.slider ?? 0;
}

function choose(row, way) {
  send("choose", Number(row.dataset.row), way);
}

addEventListener("click", (event) => {
  const button = event.target.closest?.("main button");
  if (!button) return;
  if (event.detail) button.blur(); // After a mouse click, Enter and Space go back to the game.
  // The second half of a double press would undo the first. On a slow phone both wait together.
  const isRepeat = event.detail > 1 || events.some(([, action]) => action === button.dataset.action);
  if (TOGGLES.includes(button.dataset.action) && isRepeat) return;
  if (button.dataset.way) choose(button.parentElement, Number(button.dataset.way));
  else if (button.dataset.action) send("press", button.dataset.action);
});

byId("slider").addEventListener("input", ({ target }) => {
  scrubbing = true;
  send("scrub", target.valueAsNumber);
});
for (const type of ["change", "touchend", "touchcancel"]) {
  byId("slider").addEventListener(type, ({ target }) => {
    scrubbing = false;
    target.blur();
  });
}
