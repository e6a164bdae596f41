"""Write each learner's notebook from its solution: `uv run python tools/make_lessons.py`.

In a solution notebook:

- code from a `# solution` line to a `# end` line, or to the end of the cell, is blanked;
- a Markdown cell tagged `answer` becomes a space to write in, and one tagged `teacher` goes;
- `<!-- comments -->`, which tell the tests how to check a figure, are removed.
"""

import copy
import re

import nbformat

from hexlab.resources import NOTEBOOKS

SOLUTIONS = sorted((NOTEBOOKS / "solutions").glob("*.ipynb"))


def for_learners(solution: nbformat.NotebookNode) -> nbformat.NotebookNode:
    notebook = copy.deepcopy(solution)
    notebook.cells = [c for c in notebook.cells if "teacher" not in c.metadata.get("tags", ())]
    for cell in notebook.cells:
        if cell.cell_type == "code":
            block = r"(?ms)^( *)# solution$.*?(?:^ *# end$|\Z)"
            cell.source = re.sub(block, r"\1...  # Your code here", cell.source)
        elif "answer" in cell.metadata.pop("tags", ()):
            cell.source = "✎ *Double-click here to write your answer, then press Shift+Enter.*"
        else:
            cell.source = re.sub(r"(?s)<!--.*?-->", "", cell.source).strip()
    return notebook


if __name__ == "__main__":
    for path in SOLUTIONS:
        text = nbformat.writes(for_learners(nbformat.read(path, as_version=4))) + "\n"
        (NOTEBOOKS / path.name).write_text(text, encoding="utf-8", newline="\n")
