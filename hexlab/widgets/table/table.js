// The table that every match is played at. A game's main.js ends with mountTable.

import { button, statusLine } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { mount } from "../shared/mount.js";
import { handOverScreen } from "./handover.js";
import { lobbyScreen } from "./lobby.js";
import { replayBar } from "./replay.js";
import { decide, myDecision } from "./turn.js";

/**
 * @typedef {object} Game
 * @property {() => any} about What the lobby says about the game.
 * @property {(values: any, set: (values: object) => void, wishes: any) => any} options The lobby's
 *   controls. `wishes` are the values as they were chosen, before `settled`.
 * @property {(wishes: any) => any} [settled] The nearest options that are legal together.
 * @property {import("./turn.js").Part} status [text, tone] for the person whose decision is due.
 * @property {import("./turn.js").Part} draw The sheet, in play and in the replay.
 */

const isStuck = (frame) => frame.screen === "play" && !frame.people.includes(frame.due.seat);

function tableStatus(frame, ui, game) {
  if (frame.screen === "lobby") return ["Choose who plays, then press Start."];
  if (frame.screen === "end")
    return frame.replay.step < frame.replay.last
      ? [frame.log.at(-1).text]
      : [`${frame.result} Step through the replay, or start a new game.`, "won"];
  const { due, names, voices } = frame;
  if (frame.screen === "handover") return [`${names[due.seat]}: ${due.prompt}`];
  if (myDecision(frame)) return game.status(frame, ui);
  if (isStuck(frame)) return [`Waiting for ${voices[due.seat].whom}.`, "warning"];
  const [owner, next] = [voices[frame.seat].whose, names[due.seat]];
  return [`This is ${owner} sheet. Read it, then press “Hide my sheet”. Next to move: ${next}.`];
}

function subtitle({ sheet, voices, seat }) {
  const [who, target] = [voices[seat], voices[(seat + 1) % voices.length]];
  return [
    sheet.round ? `Round ${sheet.round} · ` : "Set-up · ",
    h("b", who.subject),
    ` ${who.third_person ? "attacks" : "attack"} ${target.whom}`,
  ];
}

function tableHeader(frame, ui) {
  const shared = frame.screen === "play" && frame.people.length > 1;
  const waiting = !myDecision(frame);
  const hide = { class: waiting && "primary", "data-focus": waiting };
  return h(
    "header.row",
    h("h2", frame.title.toUpperCase()),
    h("span.quiet.grow.subtitle", frame.sheet && subtitle(frame)),
    isStuck(frame) && [
      button("Try again", () => ui.act("retry"), { class: "primary" }),
      button("Move for the bot", () => decide(ui, "kit")),
    ],
    shared &&
      (frame.private
        ? button("Hide my sheet", () => ui.act("hide"), hide)
        : button("Show my sheet", () => ui.act("who"))),
    frame.sheet &&
      frame.due?.kind !== "setup" &&
      button("Remaining space", () => ui.act("space", { shown: !frame.showSpace }), {
        "aria-pressed": frame.showSpace,
      }),
    frame.canGoBack && button("Back to the game", () => ui.act("back")),
    frame.screen !== "lobby" &&
      button("New game", () => ui.act("lobby"), { class: frame.screen === "end" && "primary" }),
  );
}

/**
 * @param {string} name
 * @param {Game} game
 */
export function mountTable(name, game) {
  const screens = { lobby: lobbyScreen, handover: handOverScreen, play: game.draw, end: game.draw };
  function draw(frame, ui) {
    const sitter = frame.screen === "play" && [frame.seat, frame.private];
    const scene = [frame.screen, frame.turn, frame.asked, sitter].join();
    if (scene !== ui.scene) ui.turn = {};
    Object.assign(ui, { scene, frame });
    const [text, tone] = tableStatus(frame, ui, game);
    return h(
      ".stack.table",
      {
        "data-scene": scene,
        "data-screen": frame.screen,
        "data-turn": frame.turn,
        "data-decision": myDecision(frame) || null,
      },
      tableHeader(frame, ui),
      statusLine(ui, text, tone),
      frame.screen === "end" && replayBar(frame, ui),
      // A fresh screen for each sitter, so that no box can keep what another person typed.
      h(
        ".screen",
        { key: [frame.screen, frame.screen === "play" && frame.private && frame.seat].join() },
        screens[frame.screen](frame, ui, game),
      ),
    );
  }
  return mount(`table hx-${name}`, draw, { board: true });
}
