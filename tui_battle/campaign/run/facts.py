"""Facts about a run, which events and achievements ask about and the summary tells."""

from collections import Counter
from collections.abc import Iterable, Mapping

from tui_battle.battle.manager import Battle
from tui_battle.battle.protocol.requests import Timing
from tui_battle.campaign.run.party import belongings, heroes_of
from tui_battle.campaign.run.state import DIFFICULTIES, RunState


def facts_of(state: RunState) -> Counter[str]:
    party = state.party
    facts = Counter(state.tally)
    facts.update({f"has:{key}": count for key, count in belongings(party).items()})
    facts.update(f"with:{member.actor}" for member in party.members)
    facts["difficulty"] = DIFFICULTIES.index(state.difficulty)
    facts["rung"] = state.rung
    facts[f"kit:{state.kit}"] = 1
    facts["best_hit"] = state.log.best_hit.amount if state.log.best_hit else 0
    facts["level"] = max(member.level for member in party.members)
    facts["gold"] = party.gold
    facts["badges"] = sum(len(member.badges) for member in party.members)
    return facts


def meets(needs: Mapping[str, int], facts: Counter[str]) -> bool:
    return all(facts[fact] >= least for fact, least in needs.items())


def hold(conditions: Iterable[str], facts: Counter[str]) -> bool:
    return all(bool(facts[each.removeprefix("not ")]) != each.startswith("not ") for each in conditions)


def battle_facts(battle: Battle) -> dict[str, int]:
    """What a finished battle adds to the tally."""
    database, before = battle.database, battle.setup.party
    won = battle.outcome == "victory"
    began_with = {actor: hero.hp for actor, hero in heroes_of(database, before).items()}
    ended_with = {one.kind: hp for one, hp in battle.state.standing if one.is_actor and one.has_hp}
    down = sum(hp <= 0 for hp in ended_with.values())
    grades = [answer.grade for answer in battle.answers if isinstance(answer, Timing)]
    gone = Counter(before.bag) - Counter(battle.state.bag)
    return {
        "battles": 1,
        "turns": battle.turn,
        "victories": won,
        f"beat:{battle.setup.troop}": won,
        "ambushes": won and battle.setup.opening == "enemy",
        "swift": won and battle.turn <= 1,
        "unhurt": won and all(hp >= began_with.get(actor, 0) for actor, hp in ended_with.items()),
        "last_stands": won and 0 < down == len(ended_with) - 1,
        "knockouts": down,
        "escapes": battle.outcome == "escape",
        "timed": len(grades) - grades.count("miss"),
        "perfect": grades.count("perfect"),
        "items_used": sum(count for key, count in gone.items() if key in database.items),
    }
