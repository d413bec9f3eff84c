"""What `report` does with its options."""

from dataclasses import replace
from pathlib import Path

import typer

from tui_battle.cli.balancing.output import explain_withholding, print_json, print_report
from tui_battle.cli.balancing.questions import agrees, ask_the_author
from tui_battle.cli.chapters import read_outline, with_chapters
from tui_battle.cli.ids import troops_named
from tui_battle.cli.messages import fail, say, say_passed_over
from tui_battle.database.phrases import counted
from tui_battle.files import check_own, replace_own
from tui_battle.lab.game.chapter_file import chapters_as_toml
from tui_battle.lab.game.findings import findings_of
from tui_battle.lab.game.outline import Outline
from tui_battle.lab.game.review import Reviewer
from tui_battle.lab.game.trials import Method
from tui_battle.lab.reports.game import game_report
from tui_battle.lab.reports.game_figures import game_figures
from tui_battle.lab.reports.page import game_page, is_page
from tui_battle.lab.trust.author_file import NAME, save_chapters
from tui_battle.lab.trust.causes import Trust

PAGE = "a report's page"


def report_game(
    method: Method, chapter: str | None, has_accuracy: bool, save: bool, html: Path | None, json: bool
) -> None:
    if html:
        check_own(html, PAGE, is_page)
        if not html.parent.is_dir():
            fail(f"{html.parent}: there is no such folder.")
    trust = Trust.of(method.pack)
    troops_named(trust.database, None)
    if has_accuracy and trust.database.system.rpg_maker:
        raise typer.BadParameter("a project has no timing prompts.", param_hint="--accuracy")
    say_passed_over(trust.survey.damaged)
    outline = read_outline(trust)
    trust = with_chapters(trust, outline, chapter)
    if not method.stock:
        trust = ask_the_author(trust, Reviewer(trust, outline, method, chapter).matchups())
    if save:
        outline = _saved(trust, outline)

    review = Reviewer(trust, outline, method, chapter).review()
    findings = findings_of(review)

    if json:
        print_json([game_figures(review, findings)])
        explain_withholding(review.results)
    else:
        print_report(game_report(review, findings))
    if html:
        replace_own(html, game_page(review, findings), PAGE, is_page)
        say(f"Wrote {html}.")
    if outline.drafted and outline.chapters and not (json or method.stock):
        chapters = counted(len(outline.chapters), "guessed chapter")
        if agrees(f"Add the {chapters} to {NAME}, to correct them there?"):
            _saved(trust, outline)


def _saved(trust: Trust, outline: Outline) -> Outline:
    if not (trust.file and outline.drafted and outline.chapters):
        reason = (
            "only an RPG Maker project has a file for chapters."
            if not trust.file
            else "no battle was found on the maps, so there are no chapters."
            if outline.drafted
            else f"{trust.file} has chapters already. Delete them to have new ones drafted."
        )
        raise typer.BadParameter(reason, param_hint="--save-chapters")
    save_chapters(trust.file, chapters_as_toml(trust.database, outline.chapters))
    say(f"Added {counted(len(outline.chapters), 'chapter')} to {trust.file}.")
    return replace(outline, drafted=False)
