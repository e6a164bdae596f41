import json

import pytest

import hexlab as hx

SIX = ["batter", "better", "bitter", "butter", "latter", "letter"]
CARDS = {
    "animal": ["ant", "cat", "cow", "horse", "salmon", "sheep", "tiger"],
    "colour": ["blue", "green", "pink", "red", "salmon", "white"],
}


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def six():
    return hx.HexCode(SIX)


@pytest.fixture(scope="session")
def sample():
    """Every tenth shipped word, with uneven weights."""
    return hx.HexCode({word: 1 + i % 7 for i, word in enumerate(hx.HexCode().words[::10])})


@pytest.fixture
def duel():
    return hx.FirewallDuel(CARDS, word_split=1, card_order=2)


@pytest.fixture
def hacks(sample, duel):
    """A finished game of each kind."""
    words = hx.Hack(sample, sample.words[200], seed=1)
    pairs = hx.Hack(duel, ("horse", "red"), seed=1)
    for guess in "series", "planet", "dragon", sample.words[200]:
        words.guess(guess)
    for guess in "z", "q", "e", "tiger red", "horse red":
        pairs.guess(guess)
    return words, pairs


@pytest.fixture
def act():
    """Does what a page does, and returns the frame, or the error if one is expected."""

    def act(widget, action, fails=False, **details):
        sent = []
        widget.send = sent.append
        widget._act(action, **details)
        (message,) = json.loads(json.dumps(sent, allow_nan=False))
        assert bool(message["error"]) == fails, message["error"]
        return message["error"] if fails else message["frame"]

    return act
