import pytest
from hypothesis import given
from hypothesis import strategies as st

import hexlab as hx

GAME = hx.HexCode(["bandit", "banana", "letter", "planet"])
words = st.text("abcd", min_size=6, max_size=6)


def test_spare_copies_of_a_present_letter_earn_nothing():
    replies = GAME.replies(secret="bandit", guess="banana")
    assert [(r.hit, r.absent) for r in replies] == [
        ((1, "b"), None),
        ((2, "a"), None),
        ((3, "n"), None),
    ]
    assert all(GAME.belief().after("banana", reply)["bandit"] > 0 for reply in replies)


def test_the_defender_names_one_right_letter_and_one_absent_letter():
    replies = GAME.replies(secret="letter", guess="bitter")
    assert len(set(replies)) == len(replies) == 8
    assert (replies[0].hit, replies[0].absent, replies[0].solved) == ((3, "t"), "b", False)


def test_a_letter_in_the_wrong_place_earns_nothing():
    assert GAME.replies("planet", "tplane") == [GAME.reply()]


def test_a_repeated_absent_letter_is_one_reply():
    assert GAME.replies("planet", "zzzzzz") == [GAME.reply(absent="Z")]


def test_the_right_word_wins():
    (reply,) = GAME.replies("planet", " PLANET ")
    assert reply.solved


def test_silence_is_evidence():
    belief = hx.HexCode(["planet", "planes"]).belief()
    assert list(belief.after("planet", GAME.reply(hit=(1, "p"), absent="t"))) == ["planes"]
    assert list(belief.after("plsnet", GAME.reply(hit=(1, "p")))) == []


@given(st.sets(words, min_size=1, max_size=8), words)
def test_patterns_give_the_replies_of_the_rule(secrets, guess):
    game = hx.HexCode(secrets)
    channel = game.space.channel(game.belief(), guess)
    for secret, kind in zip(game.words, channel.kinds, strict=True):
        fast = [r for r, ok in zip(channel.replies, channel.truthful[kind], strict=True) if ok]
        assert fast == game.replies(secret, guess)


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (GAME.reply(hit=(1, "x")), "its letter at 1 is P"),
        (GAME.reply(absent="z"), "no Z to ask about"),
        (GAME.reply(hit=(1, "p"), absent="p"), "both right and absent"),
        ("P at 1", "not a reply"),
    ],
)
def test_an_impossible_reply_is_refused(reply, cause):
    with pytest.raises(ValueError, match=cause):
        GAME.belief().after("planet", reply)


@pytest.mark.parametrize(
    "parts", [{"hit": (0, "p")}, {"hit": "p"}, {"absent": "pq"}, {"absent": "p", "solved": True}]
)
def test_a_malformed_reply_is_refused(parts):
    with pytest.raises(ValueError, match=r"Use|leave out"):
        GAME.reply(**parts)
