"""A whole game's report as one JSON object."""

import msgspec

from tui_battle.lab.game.finding import Finding
from tui_battle.lab.game.findings import verdicts_of
from tui_battle.lab.game.places import Meeting, Place
from tui_battle.lab.game.review import LONGEST_STRETCH, Fight, Review, lasts
from tui_battle.lab.matchup import public_id
from tui_battle.lab.reports.figures import Figures, main_figures


def game_figures(review: Review, findings: list[Finding]) -> Figures:
    database, outline, verdicts = review.database, review.outline, verdicts_of(findings)

    def troop_id(key: str) -> int | str | None:
        return public_id(database, database.troops[key]) if key else None

    return {
        "title": database.system.title,
        "seed": review.method.seed,
        "stock": review.method.stock,
        "findings": [
            {"kind": kind, "text": text, "command": command, "troop": troop_id(troop), "mend": mend or None}
            for kind, _, text, command, troop, mend in findings
        ],
        "troops": [
            _troop(review, fight) | {"verdict": verdicts.get(fight.troop.id)} for fight in review.fights
        ],
        "chapters": [{"chapter": key, **msgspec.to_builtins(each)} for key, each in outline.chapters.items()],
        "places": [
            {
                **_named(place),
                "troops": list(dict.fromkeys(troop_id(meeting.troop) for meeting in place.meetings)),
                "shop": list(dict.fromkeys(place.shop)),
                "rest": place.rest,
                "joins": [public_id(database, database.actors[key]) for key in place.joins],
                "leaves": [public_id(database, database.actors[key]) for key in place.leaves],
            }
            for place in outline.places
        ],
        "stretches": [
            {
                "chapter": each.chapter,
                "between_rests": each.needed or None,
                "careless": None if each.withheld else lasts(each.careless),
                "good": None if each.withheld else lasts(each.good),
                "most": LONGEST_STRETCH,
            }
            for each in review.stretches
        ],
        "without": [
            {"troop": troop_id(fight.troop.id), "without": asset.typed, **main_figures(result.tally)}
            for fight, asset, result in review.probes
        ],
        "passed_over": [str(fault) for fault in review.passed_over],
    }


def _troop(review: Review, fight: Fight) -> Figures:
    figures: Figures = dict.fromkeys(
        ("careless", "good", "win_rate", "scripted", "cost", "hits_to_kill", "hits_to_fall")
    )
    if not fight.withheld:
        to_kill, to_fall = (hits and round(hits, 2) for hits in fight.hits_to_kill())
        figures = {
            "careless": main_figures(fight.careless.tally),
            "good": main_figures(fight.good.tally),
            "win_rate": fight.good.tally.win_rate,
            "scripted": fight.is_scripted,
            "cost": round(fight.cost, 4),
            "hits_to_kill": to_kill,
            "hits_to_fall": to_fall,
        }
    return {
        "troop": public_id(review.database, fight.troop),
        "name": fight.troop.name,
        "places": [_meeting(*each) for each in review.outline.meetings.get(fight.troop.id, ())],
        "chapter": fight.chapter or None,
        "level": fight.good.matchup.level,
        **figures,
        "unsupported": [cause.text for cause in dict.fromkeys((*fight.good.causes, *fight.careless.causes))],
        "assumptions": msgspec.to_builtins(fight.good.assumptions),
    }


def _named(place: Place) -> Figures:
    return {"name": place.name, "map": place.map, "reached": place.reached}


def _meeting(place: Place, meeting: Meeting) -> Figures:
    return _named(place) | {
        "how": meeting.how,
        "can_escape": meeting.can_escape,
        "can_lose": meeting.can_lose,
        "share": meeting.share and round(meeting.share, 4),
    }
