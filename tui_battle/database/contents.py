"""Ways to ask what is inside content."""

from collections.abc import Iterator
from typing import Literal, TypeAlias, TypeVar

from msgspec import Struct, structs

from tui_battle.database.model.records import Database
from tui_battle.database.model.tale import Act, Gift, Result, Scene, Tale, prize_of

How: TypeAlias = Literal["random", "event", "elite", "boss", "lesson"]
_T = TypeVar("_T")


def within(value: object, kind: type[_T]) -> Iterator[_T]:
    """Every record of a kind, however deep inside a value."""
    waiting = [value]
    while waiting:
        value = waiting.pop()
        if isinstance(value, kind):
            yield value
        if isinstance(value, Struct):
            waiting += structs.astuple(value)
        elif isinstance(value, dict):
            waiting += value.values()
        elif isinstance(value, tuple):
            waiting += value


def offered_by_tale(database: Database) -> Iterator[tuple[str, str]]:
    """The kind and key of all that the tale can hand out or bring on."""
    tale = database.tale
    if tale is None:
        return
    gifts = list(within(tale, Gift))
    happenings = [gift for gift in gifts if isinstance(gift, Result | Scene)]
    prizes = [prize for happening in happenings for prize in happening.prizes]
    yield from (("goods", key) for key in tale.bag)
    yield from (("troops", happening.fight) for happening in happenings)
    yield from (("goods", key) for key in (*tale.ladder, *tale.daily))
    yield from (("skills", key) for key, skill in database.skills.items() if skill.replaces)
    for kit in tale.kits.values():
        yield from (("goods", key) for keys in (kit.bag, *kit.wears.values()) for key in keys)
        yield from (("skills", key) for keys in kit.skills.values() for key in keys)
    prizes += tale.level_rewards
    for act in tale.acts.values():
        prizes += _prizes(act)
        yield from (("troops", key) for key in (*act.early, *act.late, *act.elites, *act.bosses))
        yield from (("events", key) for key in act.events)
    yield from (("rewards", key) for key in prizes)
    gifts += filter(None, (prize_of(database, key) for key in prizes))
    for gift in gifts:
        yield from (("goods", key) for key, count in gift.items.items() if count > 0)
        yield from (("skills", key) for key in gift.skills.values())


def _prizes(act: Act) -> tuple[str, ...]:
    return (*act.rewards, *act.rare_rewards, *act.boss_rewards, *act.supplies, *act.stock, *act.training)


def fights_of(tale: Tale, act: Act) -> Iterator[tuple[str, How]]:
    """Each troop that the act can bring, roughly in order, and how it is met. Some keys are empty."""

    def scenes(*moments: str) -> Iterator[tuple[str, How]]:
        return (
            (each.fight, "lesson" if each.lesson else "event") for each in act.scenes if each.at in moments
        )

    results = within(tuple(tale.events[key] for key in act.events), Result)
    yield from scenes("start")
    yield from ((troop, "random") for troop in act.early)
    yield from scenes("middle")
    yield from ((troop, "random") for troop in act.late)
    yield from ((result.fight, "lesson" if result.game else "event") for result in results)
    yield from ((troop, "elite") for troop in act.elites)
    yield from scenes("before_boss")
    yield from ((troop, "boss") for troop in act.bosses)
    yield from scenes("end")


def troops_of(database: Database, tale: Tale, act: Act) -> list[str]:
    """By level, with the bosses last."""
    keys = dict.fromkeys(key for key, _ in fights_of(tale, act) if key)
    return sorted(keys, key=lambda key: (key in act.bosses, database.troops[key].level))


def acts_by_troop(database: Database) -> dict[str, list[str]]:
    """In the order of the tale, if there is one: the names of the acts in which each troop is met."""
    names: dict[str, list[str]] = {}
    if tale := database.tale:
        for act in tale.acts.values():
            for key in troops_of(database, tale, act):
                names.setdefault(key, []).append(act.name)
    return names
