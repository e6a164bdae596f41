// HEX CODE's microchip: letters above, numbers below, and the wires that traps earn.

import { button } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { decide, move, myDecision } from "../table/turn.js";
import { COLUMNS, ROWS, lineName } from "./grid.js";

/** @typedef {{circled: string[], wires: string[]}} Chip */

const CHIP = { pitch: 60, top: 31, bottom: 87, height: 118 };

const nodeAt = (label) =>
  ROWS.includes(label)
    ? [(ROWS.indexOf(label) + 0.5) * CHIP.pitch, CHIP.top]
    : [(COLUMNS.indexOf(label) + 0.5) * CHIP.pitch, CHIP.bottom];

/**
 * @param {Chip} player
 * @param {string[]} picked
 * @param {(label: string) => void} [onpick]
 */
export function chipFace(player, picked = [], onpick) {
  const wirePath = (ends, kind) =>
    h("path.wire", { class: kind, d: `M${nodeAt(ends[0])}L${nodeAt(ends[1])}` });
  const isLive = (wire) => [...wire].every((end) => player.circled.includes(end));
  function node(label) {
    const [x, y] = nodeAt(label);
    const props = {
      class: [player.circled.includes(label) && "circled", picked.includes(label) && "picked"],
      "data-node": label,
    };
    return h(
      "g.node",
      { ...props, transform: `translate(${x} ${y})`, onclick: onpick && (() => onpick(label)) },
      h("rect.pad", { x: -28, y: -27, width: 56, height: 54, rx: 6 }),
      h("circle", { r: 14 }),
      h("text", label),
    );
  }
  const pins = COLUMNS.map((label) => `M${nodeAt(label)[0]} 0V${CHIP.height}`).join("");
  return [
    h("path.pins", { d: pins }),
    h("rect.body", { y: 6, width: 6 * CHIP.pitch, height: CHIP.height - 12, rx: 9 }),
    h(
      "g",
      player.wires.map((wire) => wirePath(wire, isLive(wire) && "live")),
    ),
    picked.length === 2 && wirePath(picked, "planned"),
    [...ROWS, ...COLUMNS].map(node),
  ];
}

/** @type {(player: Chip, owner: string) => object} */
export const chipProps = (player, owner) => ({
  viewBox: `0 0 ${6 * CHIP.pitch} ${CHIP.height}`,
  role: "img",
  "aria-label": `${owner} microchip. Circled: ${player.circled.join(" ") || "nothing"}. Wires: ${player.wires.join(" ") || "none"}.`,
});

/** @type {(player: Chip, owner: string) => any} */
export const smallChip = (player, owner) =>
  h("svg.chip.small", chipProps(player, owner), chipFace(player));

const pickedEnds = (ui) => [ui.turn.letter, ui.turn.digit].filter(Boolean);
const pickedWire = (frame, ui) =>
  frame.sheet.freeWires.find((wire) => wire && wire === pickedEnds(ui).join(""));
const connect = (frame, ui) => pickedWire(frame, ui) && move(ui, pickedWire(frame, ui));

/** @type {import("../table/turn.js").Part} */
export function microchip(frame, ui) {
  const player = frame.sheet.players[frame.seat];
  if (myDecision(frame) !== "connect")
    return h("svg.chip", chipProps(player, "Your"), chipFace(player));
  function pick(label) {
    ui.turn[ROWS.includes(label) ? "letter" : "digit"] = label;
    ui.error = "";
    ui.redraw();
  }
  function onkeydown(event) {
    const key = event.key.toUpperCase();
    if (
      event.ctrlKey ||
      event.metaKey ||
      event.altKey ||
      ![...ROWS, ...COLUMNS, "ENTER"].includes(key)
    )
      return;
    event.preventDefault();
    event.stopPropagation();
    key === "ENTER" ? connect(frame, ui) : pick(key);
  }
  const live = { role: "application", tabindex: 0, "data-focus": true, onkeydown };
  return h(
    "svg.chip",
    { ...chipProps(player, "Your"), ...live },
    chipFace(player, pickedEnds(ui), pick),
  );
}

/** @type {import("../table/turn.js").Part} */
export function connectStatus(frame, ui) {
  const ends = pickedEnds(ui);
  if (ends.length < 2) return ["Your trap fired! Connect a letter and a number on your microchip."];
  const [letter, digit] = ends;
  if (!pickedWire(frame, ui))
    return [`${letter} to ${digit} is not free. Choose another letter or number.`, "warning"];
  if (frame.sheet.notes?.known[digit - 1])
    return [`You know letter ${digit} already. Another number would teach you more.`, "warning"];
  const waiting = ends.filter((end) => !frame.sheet.players[frame.seat].circled.includes(end));
  const when = waiting.length
    ? `once you complete ${waiting.map(lineName).join(" and ")}`
    : "at once";
  return [`${letter} to ${digit} reveals letter ${digit} ${when}. Press Connect, or Enter.`];
}

/** @type {import("../table/turn.js").Part} */
export const connectControls = (frame, ui) => [
  button("Connect", () => connect(frame, ui), {
    class: "primary",
    disabled: !pickedWire(frame, ui),
  }),
  button("Choose for me", () => decide(ui, "kit")),
  button("Skip", () => move(ui, null), {
    title: "A connection can't be saved for later",
  }),
];
