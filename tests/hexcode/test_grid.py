import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import hexlab as hx
from hexlab.games.hexcode import grid, tactics
from hexlab.games.hexcode.grid import SHAPES, SQUARES, Grid

masks = st.integers(0, grid.FULL)


def slow_options(filled, shape):
    """Turn and flip a picture of the shape, and slide it over the grid."""
    picture = np.array([[mark == "#" for mark in row] for row in shape.split("/")])
    found = {(square,) for square in SQUARES}
    for side, turns, top, left in itertools.product((1, -1), range(4), range(6), range(6)):
        cells = np.argwhere(np.rot90(picture[:, ::side], turns)) + np.array([top, left])
        if cells.max() < 6:
            found.add(tuple(f"{'ABCDEF'[r]}{c + 1}" for r, c in cells))
    return {squares for squares in found if not set(squares) & set(filled)}


def test_the_house_shapes_have_their_turns_and_mirror_images():
    assert [len(grid.orientations(shape)) for shape in SHAPES] == [2, 2, 4, 1, 4, 8]
    assert [shape.count("#") for shape in SHAPES] == [2, 3, 3, 4, 4, 4]


@given(masks, masks, st.sampled_from([*SHAPES, ".##/##."]))
def test_the_options_are_every_fit_and_nothing_else(a, b, shape):
    sheet = Grid(a & b)
    options = sheet.options([shape])
    assert sorted(options) == sorted(slow_options(sheet.squares, shape))
    assert all(sheet.check(option[::-1], [shape]) == option for option in options)


@given(masks, masks, masks)
def test_a_line_is_six_filled_squares(a, b, c):
    sheet = Grid(a | b | c)
    filled = "".join(sheet.squares)
    assert sheet.lines == tuple(label for label in "ABCDEF123456" if filled.count(label) == 6)
    assert sheet.missing("B4") == sum(bool({*"B4"} & {*s}) for s in {*SQUARES} - {*sheet.squares})


@given(masks)
def test_a_hole_is_an_empty_square_with_no_empty_neighbour(mask):
    empty = [divmod(bit, 6) for bit in range(36) if not mask >> bit & 1]
    holes = [a for a in empty if all(abs(a[0] - r) + abs(a[1] - c) != 1 for r, c in empty)]
    assert tactics._holes(np.array([mask], np.uint64))[0] == len(holes)


def test_a_shape_need_not_touch_others():
    assert Grid().after(("A1",)).check("f6, F5", ["##"]) == ("F5", "F6")


@pytest.mark.parametrize(
    ("action", "rule"),
    [
        ("A1 A2", "A1 is filled already"),
        ("B6 B7", "'B7' is not on the grid"),
        ("B6 C1", "not a shape on the dice"),
        ("B1 B1", "not a shape on the dice"),
        ("B1 B2 B3", "not a shape on the dice"),
        (None, "must draw a shape or fill one square"),
        ([], "must draw a shape or fill one square"),
    ],
)
def test_an_illegal_placement_names_the_rule(action, rule):
    with pytest.raises(ValueError, match=rule):
        Grid().after(("A1",)).check(action, ["##", "##/##"])


def test_shapes_can_be_drawn_over_several_lines_and_given_by_face():
    game = hx.HexCode(["planet"], shapes=dict.fromkeys(range(1, 7), "\n .##\n ##.\n"))
    assert game.shapes == (".##/##.",) * 6


@pytest.mark.parametrize("shapes", ["######", ["##"], ["xx"] * 6, [".."] * 6, ["#" * 7] * 6, None])
def test_bad_shapes_are_refused(shapes):
    with pytest.raises(ValueError, match="shape"):
        hx.HexCode(["planet"], shapes=shapes)
