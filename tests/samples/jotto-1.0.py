"""A game written for hexlab 1.0, before `hx.Game`: five classes, and a sixth for a free clue."""

from dataclasses import dataclass

import numpy as np

import hexlab as hx
from hexlab.core import defenders, seeds
from hexlab.core.game import Channel, WordsLeft
from hexlab.words.lists import common


@dataclass(frozen=True)
class Shared:
    letters: int
    solved: bool = False


@dataclass(frozen=True)
class Starts:
    early: bool

    def likelihood(self, space, indices):
        return np.array([(space.secrets[i] < "m") == self.early for i in indices])


def truthful(secret, guess):
    """The defender may count the shared letters, or one too few."""
    shared = len(set(secret) & set(guess))
    return [Shared(6, True)] if secret == guess else [Shared(shared), Shared(shared - 1)]


class Words:
    def __init__(self, words):
        self.secrets, self.prior = sorted(words), np.full(len(words), 1 / len(words))

    def index(self, secret):
        return self.secrets.index(secret) if secret in self.secrets else None

    def guesses(self, belief):
        return self.secrets

    def chance_of_winning(self, belief):
        return np.bincount(belief.possible, belief.weights, len(self.secrets))

    def channel(self, belief, guess):
        rows = [truthful(self.secrets[i], guess) for i in belief.possible]
        replies = sorted({reply for row in rows for reply in row}, key=lambda r: -r.letters)
        table = np.array([[reply in row for reply in replies] for row in rows])
        table, kinds = np.unique(table, axis=0, return_inverse=True)
        return Channel(replies, table, kinds.ravel())

    def likelihood(self, belief, guess, reply):
        channel = self.channel(belief, guess)
        cells = channel.kinds, channel.replies.index(reply)
        return channel.truthful[cells], defenders.assumed(belief, guess, channel)[cells]

    def reply_bits(self, belief, guesses=None):
        bits = []
        for guess in guesses or self.secrets:
            channel = self.channel(belief, guess)
            joint = defenders.assumed(belief, guess, channel).T * channel.by_kind(belief.weights)
            bits.append((hx.info.entropy(joint.sum(axis=1)), hx.info.conditional_entropy(joint)))
        return tuple(np.array(bits).T)

    def words_left(self, belief):
        channels = [self.channel(belief, guess) for guess in self.secrets]
        sizes = [channel.truthful[channel.kinds].sum(axis=0) for channel in channels]
        return WordsLeft(*np.array([(n.max(), n.mean(), len(n)) for n in sizes], float).T)

    def marginals(self, belief):
        return {"word": belief.likeliest(len(belief))}


class Safe:
    def __init__(self, game, secret):
        self.game, self.secret = game, secret

    def opening(self, assume):
        return hx.Belief.before_any_clue(self.game, self.game.words, assume)

    def replies(self, belief, guess):
        return truthful(self.secret, guess)

    def reveals(self, belief):
        return [Starts(self.secret < "m")] if len(belief.clues) == 1 else []


class Pad:
    lost = False

    def tally(self):
        return {}


class Jotto:
    name = "Jotto"

    def __init__(self, words):
        self.words = Words(words)

    def all_secrets(self):
        return self.words.secrets

    def check_guess(self, guess):
        return guess.lower()

    def lock(self, secret, seed):
        dealt = seeds.draw(self.words.prior, seeds.stream(seed, "secret"))
        return Safe(self, secret or self.words.secrets[dealt])

    def board(self, clues):
        return Pad()


def play():
    game = Jotto(common()[::400])
    for defender in hx.defenders.stingy, hx.defenders.least_informative, hx.defenders.at_random:
        hack = hx.Hack(game, defender=defender, seed="12B", assume=defender)
        assert hack.game is hack.view.game is game
        belief, guess = hack.view.belief, game.all_secrets()[0]
        yield belief.best_guesses(2).round(4).to_numpy().tolist()
        yield belief.forecast(guess).chance.round(4).tolist()
        yield round(belief.least_information(guess), 4), (reply := hack.guess(guess))
        yield belief.after(guess, reply).candidates, hack
    results = hx.race(game, [hx.strategies.most_informative, hx.strategies.minimax], games=5)
    yield results.table.guesses.tolist()
