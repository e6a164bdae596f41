"""Two ways to sit at a table: `Page` in plain Python, and `HexCodePlayer` in a real browser."""

import json

import hexlab as hx
from hexlab.games.hexcode.grid import ROWS, placements


class Page:
    """Stands in for the browser: it keeps the last message that it was sent."""

    def __init__(self, what):
        self.board = hx.play(what)
        self.board.send = lambda message: vars(self).update(json.loads(json.dumps(message)))
        self.do("show")

    def attempt(self, action, **details):
        self.board._act(action, **details)
        return self.error

    def do(self, action, **details):
        assert not self.attempt(action, **details)
        return self.frame

    def advance(self):
        """Whatever the screen asks for, with the kit deciding."""
        if self.frame["screen"] == "handover":
            return self.do("look")
        return self.do("hide") if self.frame["reading"] else self.do("kit", turn=self.frame["turn"])

    def frames(self):
        while self.frame["screen"] != "end":
            yield self.frame
            self.advance()

    def finish(self):
        for _ in self.frames():
            pass
        return self.frame


def is_asked(due):
    """Whether the board asks a person who plays HEX CODE alone for this decision."""
    return due.kind != "reply" or len(due.options) > 1


def cells(squares):
    return sorted((ROWS.index(square[0]), int(square[1]) - 1) for square in squares)


def outline(squares):
    top, left = map(min, zip(*cells(squares), strict=True))
    return [(row - top, column - left) for row, column in cells(squares)]


class HexCodePlayer:
    """Makes a person's decisions on the HEX CODE board in `output`, by mouse and keyboard."""

    def __init__(self, output):
        self.output, self.page = output, output.page
        self.table, self.grid = output.locator(".table"), output.locator(".grid.own")

    def button(self, name):
        return self.output.get_by_role("button", name=name, exact=True)

    def settle(self):
        self.output.locator(".hx[aria-busy=false]").wait_for()

    def click(self, name):
        self.button(name).click()
        self.settle()

    def held(self):
        return self.grid.get_attribute("data-squares").split()

    def play(self, view, action):
        self.prepare(view, action)()
        self.settle()

    def prepare(self, view, action):
        """Does all but the last click or key of the decision, and returns that as a function."""
        keyboard = self.page.keyboard
        if view.due.kind == "place":
            return self._aim(view.sheet.shapes, action)
        if view.due.kind == "reply":
            return self.button(f"Reply: {action}").click
        if view.due.kind == "setup":
            password, layer, code = action
            self.output.get_by_label("Password", exact=True).fill(password)
            self.output.get_by_label("Security layer").fill(layer)
            for label in code:
                self.click(f"{'Row' if label in ROWS else 'Column'} {label}")
            return self.button("Lock it in").click
        keyboard.type(action)  # The board has put the focus in the guess box, or on the microchip.
        return lambda: keyboard.press("Enter")

    def _aim(self, shapes, squares):
        choice = next(i for i, shape in enumerate([*shapes, "#"]) if squares in placements(shape))
        self.output.locator(".choice").nth(choice).click()
        for key in "rrrmrrr":
            if outline(self.held()) == outline(squares):
                break
            self.page.keyboard.press(key)
        rows, columns = zip(*cells(squares), strict=True)
        box = self.grid.locator(".paper").bounding_box()
        x = box["x"] + box["width"] * (min(columns) + max(columns) + 1) / 12
        y = box["y"] + box["height"] * (min(rows) + max(rows) + 1) / 12
        self.page.mouse.move(x, y)
        return lambda: self.page.mouse.click(x, y)
