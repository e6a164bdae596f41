// The board for cracking one HEX CODE password.

function hackStatus(frame) {
  const last = frame.rows.at(-1);
  if (frame.solved) return [`Cracked! ${last.word} fell in ${count(frame.rows.length, "guess", "guesses")}.`, "won"];
  if (!frame.space.left) return [frame.space.headline, "warning"];
  if (frame.hint) return [frame.hint];
  if (!last) return ["A six-letter password is hidden. Type any six letters to guess it."];
  return [`${sentence(last.reply)}. That removed ${count(frame.space.removed, "password")}. Guess again.`];
}

function howToPlay() {
  const example = { word: "PLANET", hit: 1, absent: "T" };
  return h(
    ".guesses.box.stack.example",
    h("h3", "How replies work"),
    h("p", "Suppose the password were PLOUGH, and you guessed PLANET. You might hear:"),
    h(".row", guessTiles(example), h("b", "P at 1, no T")),
    h("p", "The defender names one letter that is in the right place, and one that is nowhere in the password."),
    h("p", "L is right too, and A, N and E are absent too. The defender never lies, but chooses which truth to tell."),
  );
}

function guessTable(rows) {
  if (!rows.length) return howToPlay();
  const bits = (value) => (value == null ? "–" : Math.abs(value) < 0.005 ? "0.00" : value.toFixed(2));
  const line = (row, turn) =>
    h(
      "tr",
      h("td.quiet", turn + 1),
      h("td", guessTiles(row)),
      h("td.reply", sentence(row.reply)),
      h("td.amount", number(row.left)),
      h("td.amount", bits(row.learnt)),
    );
  const head = h("tr", h("th"), h("th", "Guess"), h("th", "Reply"), h("th.amount", "Left"), h("th.amount", "Bits won"));
  const after = (el) => (el.scrollTop = el.scrollHeight);
  return h(".guesses.box", { after, tabindex: 0, "aria-label": "Guesses" }, h("table", h("thead", head), h("tbody", rows.map(line))));
}

function newGameForm(frame, ui) {
  async function onsubmit(event) {
    event.preventDefault();
    const box = event.currentTarget.elements.code;
    if (await ui.act("new", { code: box.value })) box.value = "";
    ui.root.querySelector("[data-focus]").focus({ preventScroll: true });
  }
  const box = h("input.code", { name: "code", "aria-label": "Class code", placeholder: "Class code", autocomplete: "off" });
  return h("form.row", { onsubmit }, box, h("button", { class: frame.solved && "primary", "data-focus": frame.solved }, "New game"));
}

export default mount("hack", (frame, ui) => {
  const stuck = !frame.solved && !frame.space.left;
  const guess = (text) => ui.act("guess", { text });
  return h(
    ".stack",
    h(
      "header.row.wrap",
      h("h2", "HEX CODE"),
      h("span.quiet.grow", frame.code && `Puzzle ${frame.code}`),
      newGameForm(frame, ui),
    ),
    statusLine(ui, ...hackStatus(frame)),
    h(
      ".columns",
      h(
        ".stack",
        guessTable(frame.rows),
        h(
          ".row.wrap.controls",
          !frame.solved && entryForm("Your guess", "Guess", guess, { placeholder: "Type six letters" }),
          !frame.solved && !stuck && button("Hint", () => ui.act("hint")),
          stuck && button("Undo", () => ui.act("undo")),
          stuck && frame.canWiden && button("Use the wider list", () => ui.act("widen")),
        ),
        h(
          ".row.wrap.notes",
          h(".stack", h("h3", "Target password"), targetPassword(frame.known)),
          h(".stack", h("h3", "Planning matrix"), planningMatrix(frame.known, frame.absent)),
        ),
      ),
      spacePanel(frame.space),
    ),
  );
});
