import re

import pytest

from tests.docs.counts import README, counts, up_to_date_readme

ROOT = README.parent
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
LEAST = {
    "Kits": 12, "Enemies": 160, "Drawings of them": 150, "Bosses": 27, "Skills": 140, "Gear": 180,
    "Items": 24, "Events": 72, "Achievements": 20,
}  # fmt: skip


def prose_of(page):
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text(encoding="utf-8"))


def anchors_in(page):
    headings = re.findall(r"(?m)^#+ (.*)", prose_of(page))
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def test_the_readme_counts_what_the_tales_hold():
    assert up_to_date_readme() == README.read_text(encoding="utf-8"), "run python -m tests.docs.counts"


def test_the_tales_hold_enough_of_everything():
    totals = counts()["In all"]

    assert {kind: totals[kind] for kind, least in LEAST.items() if totals[kind] < least} == {}


def test_the_readmes_test_command_is_the_one_that_ci_runs():
    (command,) = re.findall(r"(?m)^python3 .*pytest.*", README.read_text(encoding="utf-8"))

    assert command in (ROOT / ".ci/run").read_text(encoding="utf-8")


def test_the_readme_leads_to_every_page_and_picture():
    files = [*ROOT.glob("docs/*.md"), *ROOT.glob("screenshots/*.png"), *ROOT.glob("screenshots/*.gif")]

    assert [file.name for file in files if file.relative_to(ROOT).as_posix() not in prose_of(README)] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for file, anchor in set(re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", prose_of(page))):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors_in(target), f"{file}#{anchor}"
