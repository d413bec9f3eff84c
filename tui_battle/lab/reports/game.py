"""A whole game's report, for the terminal."""

from collections.abc import Iterator, Sequence
from math import ceil

from rich.console import Group, RenderableType
from rich.segment import Segment, Segments
from rich.table import Table
from rich.text import Text

from tui_battle.database.faults import printable
from tui_battle.database.phrases import counted
from tui_battle.lab.game.finding import HEADINGS, Finding
from tui_battle.lab.game.findings import LEADING, verdicts_of
from tui_battle.lab.game.review import LONGEST_STRETCH, Fight, Review, lasts
from tui_battle.lab.reports.caveats import causes
from tui_battle.lab.reports.parts import WIDTH, name_cell, percent, rate_cell, table, words
from tui_battle.lab.trust.author_file import NAME

BLOCKS = " ▁▂▃▄▅▆▇█"
PLOT_ROWS, PLOT_WIDTH = 4, WIDTH - 8
MARKS = {"spike": ("▲", "bold red"), "stall": ("■", "bold yellow"), "walkover": ("▽", "cyan")}
MOST_OF_A_KIND = 5
BOTS = "The careless bot only attacks. The good one tries its moves, and uses the bag."


def game_report(review: Review, findings: list[Finding]) -> Iterator[RenderableType]:
    title = review.database.system.title or review.method.pack
    yield words(title, "bold").append("\n").append(words(" ".join(basis(review)), "not bold dim"))
    if review.curve:
        yield Text("What matters most" if findings else "Nothing stands out.", "bold underline")
    for number, finding in enumerate(findings[:LEADING], 1):
        commands = [finding.command, *filter(None, [finding.mend])]
        # Segments are never folded, so each can be copied whole.
        lines = Segments(Segment(f"   {printable(command)}\n") for command in commands)
        yield Group(_bullets([(f"{number}.", finding.text)], "bold"), lines)
    verdicts = verdicts_of(findings)
    if review.curve:
        yield from _plots(review.curve, verdicts)
    yield _troop_table(review, verdicts)
    yield Text(
        f"{BOTS} Cost is the share of the party's HP that the good bot loses. Hits are those that it "
        "needs to fell the toughest enemy, and those that fell a member.",
        "dim",
    )
    if any(not stretch.withheld for stretch in review.stretches):
        yield _stretch_table(review)
    for kind, heading in HEADINGS.items():
        texts = [("-", each.text) for each in findings[LEADING:] if each.kind == kind]
        if texts and kind != "walkover":  # the table names those
            more = [("", f"... and {len(texts) - MOST_OF_A_KIND} more, in --html and --json.")]
            yield Group(
                Text(heading, "bold"), _bullets(texts[:MOST_OF_A_KIND] + more * (len(texts) > MOST_OF_A_KIND))
            )
    yield from causes(review.results)


def basis(review: Review) -> Iterator[str]:
    """What the figures rest on, in sentences."""
    outline, method = review.outline, review.method
    maps = [place for place in outline.places if place.map is not None]
    facts = [counted(len(review.fights), "troop")]
    if maps:
        facts.append(f"{sum(place.reached for place in maps)} of {counted(len(maps), 'map')} reached")
    if outline.chapters:
        facts.append(
            f"chapter {review.chapter}" if review.chapter else counted(len(outline.chapters), "chapter")
        )
    yield f"{', '.join(facts)}; seed {method.seed}."
    if guesses := sum(chapter.guess for chapter in outline.chapters.values()):
        how = (
            "--save-chapters writes them out to be corrected"
            if outline.drafted
            else f"correct them in {NAME}"
        )
        yield f"The party is a guess from the maps in {counted(guesses, 'chapter')}: {how}."
    elif not review.database.system.rpg_maker:
        yield f"Each troop meets the party and kit that it is made for, with accuracy {method.accuracy:g}."
    elif not outline.chapters:
        yield "No battle was found on the maps, so every troop meets the party that sim gives it."
    if method.stock and review.database.system.rpg_maker:
        yield "Figures are the stock engine's."


def _bullets(lines: Sequence[tuple[str, str]], style: str = "") -> Table:
    grid = Table.grid(padding=(0, 1))
    grid.add_column(no_wrap=True)
    grid.add_column(overflow="fold", style=style)
    for mark, text in lines:
        grid.add_row(mark, words(text))
    return grid


def _plots(curve: list[Fight], verdicts: dict[str, str]) -> Iterator[RenderableType]:
    yield Text("The difficulty curve", "bold underline").append(
        "\nA bar for each troop, in order. ▲ spike  ■ drags on  ▽ walkover", "not bold not underline dim"
    )
    each = ceil(len(curve) / ceil(len(curve) / PLOT_WIDTH))
    width = min(PLOT_WIDTH // each, 4)
    for start in range(0, len(curve), each):
        fights = curve[start : start + each]
        marks = (MARKS.get(verdicts.get(fight.troop.id, ""), (" ", "")) for fight in fights)
        yield Group(
            Text("      The careless bot's cost in HP", "dim"),
            *_bars([fight.careless.tally.cost for fight in fights], width, "magenta"),
            Text("      The good bot's", "dim"),
            *_bars([fight.cost for fight in fights], width, "cyan"),
            Text.assemble(" " * 6, *((mark.ljust(width), style) for mark, style in marks)),
            words("Ch.   " + _chapter_labels(fights, width), "dim"),
        )


def _bars(shares: list[float], width: int, colour: str) -> Iterator[Text]:
    steps = len(BLOCKS) - 1
    heights = [max(round(share * PLOT_ROWS * steps), 1) for share in shares]
    for row in reversed(range(PLOT_ROWS)):
        label = {PLOT_ROWS - 1: "100% ┤", 0: "  0% ┤"}.get(row, "     │")
        blocks = (BLOCKS[min(max(height - row * steps, 0), steps)] for height in heights)
        yield Text.assemble(
            (label, "dim"), ("".join((each * max(width - 1, 1)).ljust(width) for each in blocks), colour)
        )


def _chapter_labels(fights: list[Fight], width: int) -> str:
    line = ""
    for place, fight in enumerate(fights):
        begins = not place or fight.chapter != fights[place - 1].chapter
        if begins and len(line) <= place * width:
            line = line.ljust(place * width) + fight.chapter + " "
    return line[:PLOT_WIDTH]


def _troop_table(review: Review, verdicts: dict[str, str]) -> Table:
    made = table("", "Troop", "Met", "Careless", "Good", "Cost", "Turns", "Hits", "")
    made.columns[0].width, chapter = 26, None
    for fight in review.fights:
        if fight.chapter != chapter and review.outline.chapters:
            chapter = fight.chapter
            name = f"{chapter}: {review.outline.chapters[chapter].name}" if chapter else "In no chapter"
            made.add_row(name_cell(name, "bold"), Text(_levels(review, chapter), "bold"))
        cells: list[RenderableType] = [
            name_cell(f" {fight.name}"),
            fight.meeting.how if fight.meeting else "-",
        ]
        if fight.withheld:
            made.add_row(*cells, Text("withheld", "yellow"))
            continue
        verdict = verdicts.get(fight.troop.id, "")
        made.add_row(
            *cells,
            *(rate_cell(result.tally.win_rate) for result in (fight.careless, fight.good)),
            percent(fight.cost),
            f"{fight.good.tally.length.mean:.1f}",
            "/".join(
                "-" if hits is None else f"{hits:.0f}" if hits < 1000 else "1k+"
                for hits in fight.hits_to_kill()
            ),
            Text(verdict, MARKS[verdict][1]) if verdict else Text(fight.remark, "dim"),
        )
    return made


def _levels(review: Review, chapter: str) -> str:
    """In a tale, each troop is fought at its own."""
    levels = [fight.good.matchup.level for fight in review.fights if fight.chapter == chapter]
    return f"Lv {min(levels)}" + f"-{max(levels)}" * (min(levels) != max(levels))


def _stretch_table(review: Review) -> Table:
    made = table("Encounters won in a row, with no rest", "Chapter", "Between rests", "Careless", "Good", "")
    for stretch in review.stretches:
        name = name_cell(f"{stretch.chapter}: {review.outline.chapters[stretch.chapter].name}")
        if stretch.withheld:
            made.add_row(name, str(stretch.needed or "-"), Text("withheld", "yellow"))
            continue
        careless, good = lasts(stretch.careless), lasts(stretch.good)
        bar = Text("██" * good, "red" if good < min(stretch.needed, LONGEST_STRETCH) else "green")
        made.add_row(name, str(stretch.needed or "-"), fights_in_words(careless), fights_in_words(good), bar)
    return made


def fights_in_words(won: int) -> str:
    return f"{won}+" if won == LONGEST_STRETCH else str(won)
