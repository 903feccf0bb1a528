// The one layout of every panel. page.css places its parts.

const MOST_TILES = 10; // A menu of more buttons than this is a list.

const shown = { buttons: [], notices: [], keys: [], cursor: null, depth: 0 };
const rows = byId("buttons").children;
let scrubbing = false;

function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

// Rows are kept from one change to the next, so that one that is held stays under its finger.
function showButtons(buttons) {
  while (rows.length > buttons.length) rows[buttons.length].remove();
  while (rows.length < buttons.length) byId("buttons").append(copyOf("row"));
  buttons.forEach(({ label, key, value, detail, help, group, repeats, is_destructive }, place) => {
    const row = rows[place];
    const [choice, less, output, more, under] = row.children;
    if (choice.firstChild.textContent !== label) row.changedAt = performance.now();
    [label, key, detail].forEach((text, part) => setText(choice.children[part], text));
    setText(output, value ?? "");
    setText(under, help);
    choice.ariaLabel = [label, value, detail].filter(Boolean).join(", ");
    choice.ariaDescription = [group, help, key].filter(Boolean).join(". ");
    less.ariaLabel = `${label}: previous`;
    more.ariaLabel = `${label}: next`;
    [choice.repeats, less.repeats, more.repeats] = [repeats, true, true];
    row.place = place;
    row.style.setProperty("--letters", Math.max(label.length, 8));
    row.title = shown.cursor === null ? help : "";
    row.classList.toggle("valued", value !== null);
    row.classList.toggle("word", label.length > 1);
    row.classList.toggle("destructive", is_destructive);
    if (group && group !== buttons[place - 1]?.group) row.dataset.group = group;
    else delete row.dataset.group;
  });
}

function showSlider(slider) {
  byId("timeline").hidden = !slider;
  if (!slider) return;
  setText(byId("place"), slider.label);
  if (!scrubbing) byId("slider").value = slider.position;
  const ticks = (shares, colour) => shares.map((share) => make("i", { style: `left: ${100 * share}%; color: var(--${colour})` }));
  byId("ticks").replaceChildren(...ticks(slider.levels, "grey"), ...ticks(slider.deaths, "red"), ...ticks(slider.marks, "cyan"));
}

// The page's focus and the menu's cursor are one: each follows the other.
function showCursor(hasMoved, isNew) {
  for (const row of rows) {
    row.classList.toggle("cursor", row.place === shown.cursor);
    row.classList.toggle("back", row.place === shown.back);
  }
  const row = rows[shown.cursor];
  if (!(hasMoved || isNew) || byId("files").open) return;
  if (!row) return document.activeElement.blur();
  if (isNew || !row.contains(document.activeElement)) {
    if (document.hasFocus()) row.firstElementChild.focus({ preventScroll: true });
    if (row.closest(".overflows")) row.scrollIntoView({ block: "nearest" });
  }
}

byId("buttons").addEventListener("focusin", ({ target }) => {
  const { place } = target.closest(".row") ?? {};
  if (shown.cursor !== null && place !== undefined && place !== shown.cursor) send("highlight", place);
});

function markOverflow() {
  for (const list of [byId("reading"), byId("buttons")]) {
    const hidden = list.scrollHeight - list.clientHeight;
    list.classList.toggle("overflows", hidden > 2 || list.scrollWidth > list.clientWidth);
    list.classList.toggle("has-more", hidden - list.scrollTop > 8);
  }
  byId("reading").tabIndex = byId("reading").matches(".overflows") ? 0 : -1;
}

// Under the board, a screen's panel may grow but not shrink, so that words which come and go do not
// keep moving the board.
function fitPanel(afresh) {
  const { style } = byId("panel");
  if (afresh) {
    style.minHeight = "";
    byId("buttons").classList.remove("overflows", "has-more");
  }
  markOverflow();
  style.minHeight = `${byId("panel").getBoundingClientRect().height}px`;
}

addEventListener("scroll", markOverflow, true);
addEventListener("resize", () => fitPanel(true));

function arrangementOfButtons(hasPlot) {
  const { buttons, words, cursor, sides, is_wide, is_keyboard } = shown;
  if (is_keyboard) return "";
  if (cursor === null) return "as-bar";
  if ((is_wide && !hasPlot) || buttons.length > MOST_TILES || buttons.some(({ group }) => group)) return "as-list";
  if (!sides) return words.length && buttons.length > 4 ? "as-bar" : "as-tiles";
  // Under the marquee, as few lines as may be.
  return buttons.length > 4 ? "as-tiles in-threes" : "as-tiles in-line";
}

function showPanel(changes) {
  const isNew = "screen" in changes;
  // A game gets its whole board back after a pause. In a tool, the first swipe must not move it.
  const shape = () => [shown.screen, shown.cursor === null, shown.notices.length, shown.sides && shown.buttons.length].join();
  const before = shape();
  Object.assign(shown, changes);
  const { buttons, cursor, sides, is_wide, is_keyboard } = shown;
  const hasPlot = is_wide && shown.words.some(({ kind }) => kind === "Plot" || kind === "Table");
  const looks = {
    touch: shown.touch,
    calm: shown.calm,
    "has-sides": sides,
    "is-wide": is_wide || (is_keyboard && shown.touch),
    "has-plot": hasPlot,
    "is-keyboard": is_keyboard,
  };
  for (const [name, isSo] of Object.entries(looks)) body.classList.toggle(name, Boolean(isSo));
  byId("right").className = `${cursor === null ? "" : "is-menu"} ${arrangementOfButtons(hasPlot)}`;
  byId("help").hidden = cursor === null || !buttons.some(({ help }) => help);
  setText(byId("help"), buttons[cursor]?.help ?? "");
  // Words beside a board that moves change too often to be read out.
  byId("reading").ariaLive = cursor !== null || is_keyboard ? "polite" : "off";
  setText(byId("title"), shown.title);
  showBlocks(byId("notices"), shown.notices.map((words) => ({ kind: "Text", words, shade: 0 })));
  showBlocks(byId("words"), shown.words);
  showBlocks(byId("left-side"), sides?.left);
  showBlocks(byId("right-side"), sides?.right);
  if ("buttons" in changes) showButtons(buttons);
  if ("slider" in changes) showSlider(shown.slider);
  if (isNew) byId("reading").scrollTop = byId("buttons").scrollTop = 0;
  fitPanel(isNew || shape() !== before);
  showCursor("cursor" in changes, isNew);
}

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
