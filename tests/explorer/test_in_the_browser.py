import re

from jupyterlab_driver import expect

GAMES = """import hexlab as hx
game = hx.HexCode("batter better bitter butter latter letter".split())
duel = hx.FirewallDuel({"animal": ["cat", "horse", "sheep"], "colour": ["red", "green"],
                        "fruit": ["fig"]}, encrypted=False)
words, pairs = hx.Hack(game, "letter", hx.defenders.leftmost), hx.Hack(duel, ("horse", "red"))
words.guess("butter"); pairs.guess("o");"""

BLUE_SHARE = """canvas => {
    const {data} = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    let blue = 0;
    for (let i = 0; i < data.length; i += 4) blue += data[i + 2] > data[i] + 80;
    return blue / (data.length / 4);
}"""


def press(widget, name):
    widget.get_by_role("button", name=name, exact=True).click()


def submit(widget, label, text):
    widget.get_by_label(label, exact=True).fill(text)
    widget.get_by_label(label, exact=True).press("Enter")


def view(widget, name):
    press(widget.get_by_role("navigation"), name)
    return widget.get_by_role("region", name=name)


def test_each_view_of_both_games(lab):
    notebook = lab.new([GAMES, "hx.explore(words)", "hx.explore(pairs)", "hx.plots.letters(words)"])
    notebook.run_all()
    notebook.run(1)
    words, pairs = (notebook.output(cell).locator(".hx") for cell in (1, 2))

    words.get_by_role("slider").press("Home")
    expect(words).to_contain_text("It wipes out 66.7% of the map")
    assert words.bounding_box()["height"] <= 630
    canvas = words.locator("canvas")
    lab.page.wait_for_function(
        f"canvas => Math.abs(({BLUE_SHARE})(canvas) - 0.32) < 0.02 && !canvas.hxShown.animation",
        arg=canvas.element_handle(),
    )
    canvas.click(position={"x": 20, "y": 20})
    expect(words.locator(".tip")).to_have_text("BATTER 16.7% ✕")
    expect(view(words, "Why?")).to_contain_text("ruled out BATTER, which has the letter B")
    submit(words, "Find a password", "letter")
    expect(words).to_contain_text("LETTER fits every clue")
    expect(view(words, "Letters").get_by_title("B at 1")).to_have_text("67")
    view(words, "What if?")
    submit(words, "A guess to try", "abc")
    expect(words.get_by_role("alert")).to_contain_text("exactly six")
    submit(words, "A guess to try", "bitter")
    expect(words).to_contain_text("BITTER teaches 0.96 bits")
    words.get_by_label("Replies").get_by_role("button").first.click()
    expect(words).to_contain_text("Suppose BITTER")
    words.get_by_label("Assumed defender").select_option("stingy")
    expect(words).to_contain_text("0.00 noise")
    words.get_by_label("Assumed defender").select_option("at random")
    chart = view(words, "Time").get_by_role("img")
    expect(chart).to_have_accessible_name(re.compile("no B: 2 passwords, 1.00 bits"))
    notebook.execute("words.guess('letter')")
    press(words, "Catch up")
    expect(view(words, "Review")).to_contain_text("Cracked it")

    expect(pairs.get_by_role("region", name="Map")).to_contain_text("HORSE RED100%")
    pairs.get_by_role("heading", name="FIREWALL DUEL").click()
    pairs.get_by_role("slider").press("ArrowLeft")
    expect(view(pairs, "Letters")).to_contain_text("animal first50%")
    expect(view(pairs, "Time")).to_contain_text("received without a guess")
    expect(view(pairs, "What if?")).to_contain_text("Door 2")
    view(pairs, "Why?")
    submit(pairs, "A word to explain", "cat red")
    expect(pairs).to_contain_text("ruled out CAT RED, which has 6 letters")
    expect(view(pairs, "Review")).to_contain_text("Skill:")
    pairs.get_by_role("slider").focus()
    for key in ["ArrowRight", "ArrowLeft"] * 25 + ["ArrowLeft"]:
        lab.page.keyboard.press(key)
    expect(pairs.get_by_role("status")).to_contain_text("Before any clue")

    expect(notebook.output(3).locator("img")).to_have_attribute("alt", re.compile("L 100%"))
    expect(notebook.output(3)).to_have_text("")
    assert notebook.evaluate("__import__('matplotlib.pyplot').pyplot.get_fignums()") == []
    assert not notebook.errors()


def test_paper_games_recover_from_a_slip_and_from_a_restart(lab):
    notebook = lab.new([GAMES, "hx.companion(game)", "hx.companion(duel)"])
    notebook.run_all()
    words, pairs = (notebook.output(cell).locator(".hx") for cell in (1, 2))

    def enter(guess, hit, absent):
        words.get_by_label("Your guess").fill(guess)
        words.get_by_label("In place").select_option(hit)
        words.get_by_label("Absent").select_option(absent)
        words.get_by_label("Absent").press("Enter")

    press(words, "Roll the dice")
    expect(words.get_by_role("img", name="Shape")).to_have_count(2)
    enter("bitter", "T at 3", "B")
    expect(words).to_contain_text("2 passwords left")
    enter("butter", "B at 1", "U")
    expect(words.get_by_role("alert")).to_contain_text("contradicts entry 1")
    enter("lotter", "O at 2", "none")
    suspects = words.get_by_label("Clues that may be wrong")
    expect(suspects).to_contain_text("Without it: LATTER, LETTER")
    press(suspects, "Correct entry 2")
    expect(words.get_by_label("In place")).to_have_value("2")
    words.get_by_label("Your guess").fill("batter")
    words.get_by_label("Absent").select_option("B")
    press(words, "Update 2")
    expect(words.get_by_role("status")).to_contain_text("Only LATTER fits")

    pairs.get_by_label("One card").select_option("animal")
    pairs.get_by_label("The other card").select_option("colour")
    press(pairs, "Use these cards")
    submit(pairs, "Letters in the password", "8")
    pairs.get_by_label("Doors opened").fill("5 8")
    pairs.get_by_label("With a mark").fill("5")
    submit(pairs, "Letter", "e")
    press(pairs.get_by_label("Clues that may be wrong"), "Correct entry 2")
    submit(pairs, "Doors opened", "5 7")
    expect(pairs.get_by_role("status")).to_contain_text("Only HORSE RED fits")
    press(pairs, "Guess")
    pairs.get_by_label("Two words").fill("red horse")
    pairs.get_by_label("Right").select_option("★ both")
    press(pairs, "Add")
    expect(pairs.get_by_role("status")).to_contain_text("Cracked")
    press(pairs, "Undo")
    expect(pairs.get_by_label("Entries so far").get_by_role("listitem")).to_have_count(2)

    assert "2. BATTER: A at 2, no B (1 left" in notebook.save()
    notebook.restart()
    notebook.run_all()
    press(words, "Resume")
    expect(words.get_by_role("status")).to_contain_text("Only LATTER fits")
    expect(words).to_contain_text("Round 1")
