import re

from jupyterlab_driver import expect


def test_a_newcomer_runs_the_start_notebook_offline_and_wins_by_following_hints(lab):
    notebook = lab.open("00-start.ipynb")
    notebook.run_all()
    board = notebook.output("hx.play(hack)")
    expect(board).to_contain_text("4,000 passwords left")
    for turn in range(1, 30):
        board.get_by_role("button", name="Hint").press("Enter")
        hint = board.get_by_role("status").filter(has_text=re.compile("^(Try|Only) "))
        board.get_by_label("Your guess").fill(hint.inner_text().split()[1][:6])
        lab.page.keyboard.press("Enter")
        expect(board.locator("tbody tr")).to_have_count(turn)
        if "Cracked!" in board.inner_text():
            break
    assert notebook.evaluate("hack.solved, len(hack.view.guesses)") == (True, turn)
    expect(board).to_contain_text("0.00 bits left")
    expect(notebook.output("hx.race")).to_contain_text("vowel_hunter")
    expect(notebook.output("hx.plots").locator("img")).to_have_count(1)
