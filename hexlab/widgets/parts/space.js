// The remaining-space panel. Every password keeps its place on the map, in alphabetical order.

import { h } from "../shared/dom.js";
import { number } from "../shared/text.js";

const MAP = { width: 480, height: 236, margin: 14 };

const tenths = (value) => Math.round(10 * value) / 10;

export function spacePanel(space) {
  const figure = (value, label) => h("span.figure", h("b", value), " ", label);
  const fits = space.left > 0;
  return h(
    "section.space.box.stack",
    { "aria-label": "Remaining space" },
    h(
      ".row.figures",
      fits
        ? figure(number(space.left), space.left === 1 ? "password left" : "passwords left")
        : figure("No", "listed word fits"),
      fits && figure(space.bits.toFixed(2), `bits left of ${space.startBits.toFixed(2)}`),
    ),
    h(
      ".meter",
      { "aria-hidden": true },
      h("i", { style: `width:${Math.min(100, (100 * space.bits) / space.startBits || 0)}%` }),
    ),
    spaceMap(space),
    h(
      "p.row.wrap.legend.quiet",
      h("span", h("b.left", "●"), " possible (bigger is likelier)"),
      space.removed > 0 && h("span", h("b.removed", "×"), ` ${number(space.removed)} just removed`),
      space.perDot > 1 && h("span", `${space.perDot} to a dot`),
    ),
    h(
      "ol.leaders",
      { "aria-label": "Likeliest passwords" },
      space.leaders.map(([word, chance, label]) =>
        h("li", { style: `--share:${100 * chance}%` }, h("b", word), h("span", label)),
      ),
    ),
  );
}

function spaceMap(space) {
  const total = space.dots.length;
  const height = MAP.height - MAP.margin;
  const named = total <= 48; // Few enough to write out.
  const rows = Math.min(
    total,
    Math.max(1, Math.round(Math.sqrt(((named ? 2.2 : 1) * total * height) / MAP.width))),
  );
  const columns = Math.ceil(total / rows);
  const [across, down] = [MAP.width / columns, height / rows];
  const centre = (i) => [
    (Math.floor(i / rows) + 0.5) * across,
    MAP.margin + ((i % rows) + 0.5) * down,
  ];
  const stateOf = (dot) => (dot === "." ? "gone" : dot === "x" ? "removed" : "left");

  function onpointermove(event) {
    const svg = event.currentTarget;
    const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(
      svg.getScreenCTM().inverse(),
    );
    const i = Math.floor(point.x / across) * rows + Math.floor((point.y - MAP.margin) / down);
    const name = space.names.split("\n")[i] ?? "";
    svg.querySelector("title").firstChild.data =
      name && `${name}${stateOf(space.dots[i]) === "left" ? "" : " (ruled out)"}`;
  }

  function words() {
    return space.names.split("\n").map((name, i) => {
      const [x, y] = centre(i);
      const size = Math.min(24, down * 0.7, (1.45 * across) / name.length);
      return h("text.name", { x, y, class: stateOf(space.dots[i]), "font-size": size }, name);
    });
  }

  function dots() {
    const cell = Math.min(across, down) / 2;
    // The last few survivors swell, so that they can be seen from the back of a room.
    const alive = space.dots.replace(/[.x]/g, "").length;
    const largest = Math.max(0.8 * cell, Math.min(7, 45 / Math.sqrt(alive)));
    const arm = Math.max(0.6 * cell, Math.min(3, 25 / Math.sqrt(space.removed / space.perDot)));
    const a = tenths(arm);
    const shapes = { ".": "h0", x: `m-${a}-${a}l${2 * a} ${2 * a}m0-${2 * a}l-${2 * a} ${2 * a}` };
    for (let size = 1; size <= 9; size++) {
      const r = tenths(Math.max(1, (largest * size) / 9));
      shapes[size] = `m-${r} 0a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0-${2 * r} 0`;
    }
    // Writing numbers is the slow part, so each row's and each column's is written once.
    const ys = Array.from({ length: rows }, (_, row) => `${tenths(centre(row)[1])}`);
    const paths = { gone: "", removed: "", left: "" };
    for (let first = 0; first < total; first += rows) {
      const x = `M${tenths(centre(first)[0])},`;
      for (let row = 0, dot; row < rows && (dot = space.dots[first + row]); row++)
        paths[stateOf(dot)] += x + ys[row] + shapes[dot];
    }
    let seen = 0;
    const initials = space.initials.map(([letter, size]) => {
      const x = (((seen += size) - size / 2) / rows) * across;
      return (size / rows) * across >= 8 && h("text.initial", { x, y: 9 }, letter);
    });
    return [Object.entries(paths).map(([state, d]) => h("path", { class: state, d })), initials];
  }

  const label = `Map of ${number(space.total)} passwords in alphabetical order. ${space.headline}`;
  const props = {
    viewBox: `0 0 ${MAP.width} ${MAP.height}`,
    role: "img",
    "aria-label": label,
    onpointermove,
  };
  return h("svg.map", props, h("title", ""), named ? words() : dots());
}
