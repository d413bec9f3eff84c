"""What a review shows to be wrong with a game's difficulty, and which findings matter most."""

from collections import Counter
from collections.abc import Iterator
from statistics import median

from tui_battle.database.phrases import counted
from tui_battle.lab.game.finding import Finding
from tui_battle.lab.game.review import LONGEST_STRETCH, Fight, Review, is_decisive, lasts
from tui_battle.lab.game.unused import unused
from tui_battle.lab.line_up import MAX_TURNS
from tui_battle.lab.reports.levels import FAIR
from tui_battle.lab.reports.parts import percent
from tui_battle.lab.trust.author_file import NAME

LEADING = 5
REPEAT_DISCOUNT = 0.7
"""Each further finding of a kind weighs this much less, so that the first five tell more than one story."""
NEIGHBOURS, STEEP = 3, 0.35
STALLING = 0.25
UNSCATHED, UNSCATHED_BY_A_BOSS = 0.95, 0.8
WANTED = {"random": "95%", "elite": "85%"}
WANTED_OF_A_BOSS = "75%"
FEWEST_LOST_TO_DOUBT = 4


def findings_of(review: Review) -> list[Finding]:
    """Those that matter most first."""
    found = [*_on_the_curve(review), *_attrition(review), *_decisive_assets(review), *unused(review)]
    if doubt := _bad_guess(review):
        found = [doubt, *(each._replace(mend="") for each in found if each.kind != "outclassed")]
    so_far: Counter[str] = Counter()
    ranked = []
    for finding in sorted(found, key=lambda each: -each.weight):
        ranked.append((finding.weight * REPEAT_DISCOUNT ** so_far[finding.kind], finding))
        so_far[finding.kind] += 1
    return [finding for _, finding in sorted(ranked, key=lambda pair: -pair[0])]


def verdicts_of(findings: list[Finding]) -> dict[str, str]:
    """By troop."""
    return {each.troop: each.kind for each in findings if each.kind in ("spike", "stall", "walkover")}


def _bad_guess(review: Review) -> Finding | None:
    """A game is seldom lost at most of its fights. Enemies tuned to such a party would be ruined."""
    guessed = {key for key, chapter in review.outline.chapters.items() if chapter.guess}
    fights = [fight for fight in review.curve if fight.chapter in guessed and not fight.may_be_lost]
    lost = [fight for fight in fights if fight.good.tally.outcomes["defeat"] * 2 > fight.good.tally.battles]
    if len(lost) < FEWEST_LOST_TO_DOUBT or len(lost) * 2 <= len(fights):
        return None
    how = "Write the chapters out with --save-chapters" if review.outline.drafted else f"Open {NAME}"
    text = (
        f"The guessed party is probably wrong: it mostly loses to {len(lost)} of {len(fights)} troops. "
        "Members and gear that come from a script or a plugin are not seen. "
        f"{how}, and correct the party before you change any enemy."
    )
    return Finding("bad_guess", 100, text, review.command_for(lost[0]))


def _on_the_curve(review: Review) -> Iterator[Finding]:
    curve = review.curve
    for place, fight in enumerate(curve):
        around = [*curve[max(place - NEIGHBOURS, 0) : place], *curve[place + 1 : place + 1 + NEIGHBOURS]]
        usual = median(each.cost for each in around) if around else 1
        if not fight.may_be_lost and (finding := _too_hard(review, fight, usual) or _too_easy(review, fight)):
            yield finding


def _too_hard(review: Review, fight: Fight, usual_cost: float) -> Finding | None:
    tally, how = fight.good.tally, fight.meeting.how if fight.meeting else ""
    who = f"the good bot, at level {fight.good.matchup.level},"
    command = review.command_for(fight)
    if (stalls := tally.outcomes["timeout"]) >= STALLING * tally.battles:
        unended = f"{stalls} of {tally.battles} battles by turn {MAX_TURNS}"
        text = f"{_titled(fight)} drags on: {who} has not ended {unended}."
        return Finding("stall", 40 + 40 * stalls / tally.battles, text, command, fight.troop.id)
    if (losses := tally.outcomes["defeat"]) > (1 - FAIR) * tally.battles:
        trapped = not (fight.meeting.can_escape if fight.meeting else fight.troop.can_escape)
        text = f"{_titled(fight)} is a spike: {who} loses {losses} of {counted(tally.battles, 'battle')}"
        wins = WANTED.get(how, WANTED_OF_A_BOSS)
        mend = review.method.command("tune", fight.chapter, fight.good.matchup, vary="mhp,atk", wins=wins)
        weight = 45 + 45 * losses / tally.battles + 10 * (trapped or how == "random")
        return Finding(
            "spike", weight, text + (", with no escape." if trapped else "."), command, fight.troop.id, mend
        )
    if how == "random" and fight.cost >= usual_cost + STEEP:
        text = (
            f"{_titled(fight)} is a spike: it costs {who} {percent(fight.cost)} of the party's HP, "
            f"where the fights around it cost {percent(usual_cost)}."
        )
        careless = fight.careless
        mend = review.method.command("tune", fight.chapter, careless.matchup, vary="mhp,atk", wins="90%")
        is_deadly = careless.tally.win_rate < FAIR
        return Finding("spike", 80 * fight.cost, text, command, fight.troop.id, mend if is_deadly else "")
    return None


def _too_easy(review: Review, fight: Fight) -> Finding | None:
    tally, matchup = fight.careless.tally, fight.careless.matchup
    places = review.outline.meetings.get(fight.troop.id, ())
    is_one_off = sum(meeting.events for _, meeting in places) == 1 and not matchup.troops[0].level
    how = fight.meeting.how if fight.meeting else ""
    is_set_piece = how in ("boss", "elite") or (how == "event" and is_one_off)
    left = tally.hp_left_mean or 0
    if tally.wins < tally.battles or left < (UNSCATHED_BY_A_BOSS if is_set_piece else UNSCATHED):
        return None
    text = (
        f"{_titled(fight)} is a walkover: only attacking, at level {matchup.level}, wins every battle, "
        f"in {tally.length.mean:.1f} turns and with {percent(left)} of the party's HP left."
    )
    command = review.method.command("sim", fight.chapter, matchup, battles=tally.battles)
    is_inescapable = bool(fight.meeting and not fight.meeting.can_escape)
    is_first = fight is review.curve[0]  # it is there to teach
    weight = left * (35 + 15 * is_inescapable if is_set_piece and not is_first else 12)
    return Finding("walkover", weight, text, command, fight.troop.id)


def _titled(fight: Fight) -> str:
    return f"Troop {fight.name}" + (f" ({fight.where})" if fight.where else "")


def _attrition(review: Review) -> Iterator[Finding]:
    for stretch in review.stretches:
        needed, result = min(stretch.needed, LONGEST_STRETCH), stretch.good
        if not stretch.withheld and (won := lasts(result)) < needed:
            chapter = review.outline.chapters[stretch.chapter]
            text = (
                f"In chapter {stretch.chapter} ({chapter.name}) the good bot lasts "
                f"{counted(won, 'encounter')}, but about {stretch.needed} come between rests. "
                "It heals only in battle."
            )
            level = None if chapter.party else result.matchup.level or None
            command = review.method.command(
                "sim", stretch.chapter, result.matchup, level=level, battles=result.tally.battles
            )
            yield Finding("attrition", 25 + 45 * (1 - won / needed), text, command)


def _decisive_assets(review: Review) -> Iterator[Finding]:
    """Each thing once, by the fight that depends on it most."""
    named = set()
    for fight, asset, result in sorted(review.probes, key=lambda each: each.result.tally.win_rate):
        old, new = fight.good.tally, result.tally
        drop = old.win_rate - new.win_rate
        if asset not in named and is_decisive(old, new.wins, new.battles):
            named.add(asset)
            text = (
                f"{asset.entry(review.database).name} decides troop {fight.name}: without it, the good bot's "
                f"wins fall from {percent(old.win_rate)} to {percent(new.win_rate)}."
            )
            command = review.method.command("sim", fight.chapter, result.matchup, battles=new.battles)
            yield Finding(
                "wins_alone",
                (20 + 35 * drop) * (0.6 if asset.table == "equipment" else 1),
                text,
                command,
                fight.troop.id,
            )
