import re
from pathlib import Path

import pytest

import hexlab as hx
from hexlab import classroom

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), *sorted(ROOT.glob("data/*.md"))]
INTERFACE = (ROOT / "docs" / "interface.md").read_text(encoding="utf-8")


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text(encoding="utf-8"))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize(
    "page", [*PAGES, ROOT / "notebooks" / "00-start.ipynb"], ids=lambda page: page.name
)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8"))
    for file, anchor in links:
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"


def test_the_interface_page_lists_every_public_name():
    for name in [*hx.__all__, *classroom.__all__]:
        assert f"`{name}`" in INTERFACE


def test_the_interface_page_is_true():
    names = {}
    for example in re.findall(r"(?s)```python\n(.*?)```", INTERFACE):
        exec(example, names)
    for owner, attribute in re.findall(r"`(game|belief|hack)\.(\w+)", INTERFACE):
        assert hasattr(names[owner], attribute)
    assert names["belief"].after("bitter", names["reply"]) == names["hack"].view.belief
