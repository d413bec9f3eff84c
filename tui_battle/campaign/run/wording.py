"""The words of a run, shared by every way of playing it."""

from collections.abc import Iterable, Iterator, Mapping

from tui_battle.battle.protocol.refusals import Reason
from tui_battle.battle.protocol.setup import Party
from tui_battle.campaign.run.requests import Option
from tui_battle.campaign.run.state import DIFFICULTIES
from tui_battle.database.faults import ContentError
from tui_battle.database.model.base import PARAMS, Param
from tui_battle.database.model.records import Database, Equipment, Skill
from tui_battle.database.model.tale import EVERYONE, Achievement, Choice, Gift, Result, Tale, prize_of
from tui_battle.database.phrases import listed, roll_call, times

NODE_NAMES = {
    "fight": "Fight", "elite": "Elite", "boss": "Boss", "shop": "Shop", "camp": "Camp", "event": "Event",
}  # fmt: skip
NODE_HELP = {
    "fight": "Win to pick a reward.",
    "elite": "A hard fight for a rare reward.",
    "boss": "There is no way round, and no running.",
    "shop": "Buy and sell.",
    "camp": "A safe place to stop.",
    "event": "Something is going on here.",
}
ITEM_REFUSALS = {
    Reason.NONE_LEFT: "None left.",
    Reason.ONLY_FOR_BATTLE: "Only for use in battle.",
    Reason.NO_EFFECT: "It would do nothing now.",
}
OPENING_NAMES = {"party": "Advantage", "partner": "Advantage", "enemy": "Ambush"}
OPENING_HELP = {
    "party": "You strike first",
    "partner": "Your partner strikes first",
    "enemy": "The enemy strikes first",
}
DIFFICULTY_HELP = {
    "story": "Gentle enemies and plenty of rest.",
    "normal": "Read the enemy and spend with care.",
    "hard": "Tougher enemies and little rest.",
}


def difficulties(tale: Tale) -> tuple[Option, ...]:
    return tuple(
        Option("difficulty", key.title(), key, help=getattr(tale, key).description or DIFFICULTY_HELP[key])
        for key in DIFFICULTIES
    )


def tale_of(database: Database) -> Tale:
    if database.tale is None:
        raise ContentError.about(database.system.title, "has no tale, so it has no run")
    return database.tale


def starting_party(database: Database, kit: str = "") -> tuple[str, ...]:
    """That of this kit, or of the first."""
    tale = tale_of(database)
    chosen = tale.kits.get(kit) or next(iter(tale.kits.values()), None)
    return (chosen.party if chosen else ()) or tale.party or database.system.party


def default_name(database: Database, kit: str = "") -> str:
    tale, actors = tale_of(database), starting_party(database, kit)
    return database.actors[tale.named if tale.named in actors else actors[0]].name


def tidy_name(database: Database, name: str, kit: str = "") -> str:
    """Without control characters or stray spaces, and no longer than the tale allows."""
    visible = " ".join("".join(c for c in name if c.isprintable() or c.isspace()).split())
    return visible[: tale_of(database).name_length].strip() or default_name(database, kit)


def sentences(*parts: str) -> str:
    return " ".join(part if part[-1] in ".!?\"'" else f"{part}." for part in parts if part)


def money(database: Database, amount: int) -> str:
    return f"{amount} {database.terms.word('gold')}"


def actor_name(database: Database, party: Party, actor: str) -> str:
    given = next((member.name for member in party.members if member.actor == actor), None)
    return given or database.actors[actor].name


def thing(database: Database, key: str) -> Skill | Equipment:
    return database.items.get(key) or database.equipment[key]


def stat_changes(database: Database, changes: Mapping[Param, int]) -> str:
    return ", ".join(f"{database.terms.word(p)} {changes[p]:+}" for p in PARAMS if changes.get(p))


def piece_kind(database: Database, piece: Equipment) -> str:
    """Its slot, or what it takes of the budget."""
    if not piece.is_worn:
        return piece.kind.title()
    if piece.kind == "badge":
        return f"{database.terms.word('points')} {piece.points}"
    return database.system.slots[piece.slot]


def thing_help(database: Database, key: str) -> str:
    found = thing(database, key)
    stats = stat_changes(database, found.stats) if isinstance(found, Equipment) else ""
    is_told = all(change in found.description for change in stats.split(", "))
    whose = "Enemies: " if isinstance(found, Equipment) and found.held_by == "enemies" else ""
    return sentences(found.description, "" if is_told else whose + stats)


def feat_help(database: Database, feat: Achievement) -> str:
    kits = tale_of(database).kits
    opened = (kits.get(key) or prize_of(database, key) for key in feat.unlocks)
    names = listed(each.name for each in opened if each)
    return sentences(feat.description, names and f"Unlocks {names}")


def troop_roll(database: Database, troop: str) -> str:
    """Who can be seen in a troop."""
    return roll_call(database.enemies[key].name for key in database.troops[troop].in_sight())


def troop_name(database: Database, troop: str) -> str:
    return database.troops[troop].name or troop_roll(database, troop)


def gift_parts(database: Database, party: Party, gift: Gift) -> Iterator[str]:
    """Each thing that a gift does, as a sentence without its full stop."""
    for verb, sign in (("Lose", -1), ("Gain", 1)):
        moved = [money(database, gift.gold * sign)] if gift.gold * sign > 0 else []
        moved += [times(thing(database, key).name, n * sign) for key, n in gift.items.items() if n * sign > 0]
        if moved:
            yield f"{verb} {', '.join(moved)}"
    if gift.joins:
        yield f"{actor_name(database, party, gift.joins)} joins the party"
    present = {EVERYONE, gift.joins, *(member.actor for member in party.members)}
    for actor, skill in gift.skills.items():
        if actor in present:
            yield f"{actor_name(database, party, actor)} learns {database.skills[skill].name}"
    for actor, gains in gift.growth.items():
        if actor in present:
            who = "Everyone" if actor == EVERYONE else actor_name(database, party, actor)
            yield f"{who}: {stat_changes(database, gains)}"
    if gift.upgrade:
        yield _upgrade_help(database, gift.upgrade)
    if gift.heal > 0:
        yield "Recover fully" if gift.heal >= 1 else f"Recover {gift.heal:.0%}"
    elif gift.heal:
        yield f"Everyone loses {-gift.heal:.0%} {database.terms.word('hp')}"
    if gift.opening:
        yield f"{OPENING_HELP[gift.opening]} in the next battle"


def _upgrade_help(database: Database, key: str) -> str:
    upgrade, word = database.system.upgrades[key], database.terms.word
    pools = database.system.pools
    gains = {word("mhp"): upgrade.hp, word("points"): upgrade.points}
    gains |= {f"Max {pools[pool].name}": more // pools[pool].unit for pool, more in upgrade.pools.items()}
    return ", ".join(f"{what} {more:+}" for what, more in gains.items() if more) or upgrade.name


def gift_help(database: Database, party: Party, gift: Gift) -> str:
    return sentences(*gift_parts(database, party, gift))


def choice_hint(database: Database, party: Party, choice: Choice) -> str:
    def parts(result: Result) -> Iterable[str]:
        yield from gift_parts(database, party, result)
        if result.fight:
            verb = "Play" if result.game else "Fight"
            yield f"{verb} {troop_name(database, result.fight)}" + (" for a prize" if result.prizes else "")

    total = sum(result.weight for result in choice.gamble)
    odds = [f"{'; '.join(parts(r)) or 'Nothing'} ({r.weight / total:.0%} chance)" for r in choice.gamble]
    return choice.hint or sentences(*parts(choice), *odds)
