// The blocks of a panel's words (frontend/ui/panel.py), each as an element. Text is only ever text.

function make(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

const copyOf = (template) => byId(template).content.firstElementChild.cloneNode(true);
const inShade = (shade) => `color: var(--shade-${shade});`;
const sprites = new Map();

function icon(name, colour) {
  const key = `${name} ${colour}`;
  if (!sprites.has(key)) {
    const rows = JSON.parse(bridge.sprite(name, colour));
    const pen = make("canvas", { width: rows.length, height: rows.length }).getContext("2d", { willReadFrequently: true });
    const theme = getComputedStyle(body);
    rows.forEach((row, y) => row.forEach((shade, x) => {
      pen.fillStyle = theme.getPropertyValue(`--shade-${shade}`);
      pen.fillRect(x, y, 1, 1);
    }));
    sprites.set(key, pen.getImageData(0, 0, rows.length, rows.length));
  }
  const pixels = sprites.get(key);
  const canvas = make("canvas", { width: pixels.width, height: pixels.height, "aria-hidden": true });
  canvas.getContext("2d", { willReadFrequently: true }).putImageData(pixels, 0, 0);
  return canvas;
}

const BLOCKS = {
  Text: ({ words, shade, icon: sprite }) => make("p", { style: inShade(shade) }, sprite ? icon(...sprite) : "", words),

  Heading: ({ words, shade }) => make("h2", { style: inShade(shade) }, words),

  Figure: ({ label, value, shade, is_record }) =>
    make("p", { class: is_record ? "figure record" : "figure", style: inShade(shade) }, make("span", {}, label), make("b", {}, value)),

  Table({ rows, header, highlighted }) {
    const isNumber = (column) => rows.some((row) => /^[-+]?\d/.test(row[column]));
    const cells = (tag, row) => row.map((cell, column) => make(tag, { class: isNumber(column) ? "number" : "" }, cell));
    const lines = rows.map((row, place) => make("tr", { class: highlighted.includes(place) ? "highlighted" : "" }, ...cells("td", row)));
    return make("table", {}, make("tr", {}, ...cells("th", header)), ...lines);
  },

  Meter({ label, share, shade }) {
    const style = `${inShade(shade)} --share: ${100 * share}%`;
    const bar = make("div", { style, role: "meter", "aria-label": label, "aria-valuenow": Math.round(100 * share) });
    return make("div", { class: "meter" }, label, bar);
  },

  Plot({ label, values, top, top_label, left_label, right_label, marked, trend }) {
    const height = (value) => 1 - Math.min(value / (top || 1), 1);
    const width = Math.min(0.8, values.length / 12);
    const bar = (value, place) => `M${place + (1 - width) / 2} 1V${height(value)}h${width}V1z`;
    const line = (trend.length ? trend : values).map((value, place) => `${place + 0.5} ${height(value)}`);
    const drawing = copyOf("plot");
    drawing.setAttribute("viewBox", `0 0 ${values.length || 1} 1`);
    drawing.ariaLabel = values.map((value) => +value.toFixed(1)).join(", ");
    const mark = trend.length ? bar(values[marked], marked) : `M${marked + 0.5} 0V1`;
    const paths = [trend.length ? values.map(bar).join("") : "", marked === null ? "" : mark, line.length ? `M${line.join("L")}` : ""];
    paths.forEach((path, place) => drawing.children[place].setAttribute("d", path));
    const ends = (tag, ...labels) => make(tag, { class: "axis" }, ...labels.map((words) => make("span", {}, words)));
    return make("figure", {}, ends("figcaption", label, top_label), drawing, ends("div", left_label, right_label));
  },

  Letters: ({ letters, place }) =>
    make("p", { class: "letters" }, ...[...letters].map((letter, index) => make("b", { class: index === place ? "on" : "" }, letter))),
};

// Only those that have changed are made again, so that a screen reader does not repeat the rest.
function showBlocks(parent, blocks = []) {
  while (parent.children.length > blocks.length) parent.lastElementChild.remove();
  blocks.forEach((block, place) => {
    const [old, source] = [parent.children[place], JSON.stringify(block)];
    if (old?.source === source) return;
    const element = Object.assign(BLOCKS[block.kind](block), { source });
    if (old) old.replaceWith(element);
    else parent.append(element);
  });
}
