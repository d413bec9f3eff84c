"""Content that plays no part: moves and gear never worth choosing, and what no battle ever gets to."""

from collections.abc import Iterator

import msgspec

from tui_battle.battle.model.hero import Hero
from tui_battle.battle.protocol.setup import Member
from tui_battle.battle.roster import lone_hero
from tui_battle.database.model.base import PARAMS
from tui_battle.database.model.effects import Flee, Study
from tui_battle.database.model.records import Database, Enemy, EnemyAction, Equipment, Skill
from tui_battle.database.phrases import counted, listed
from tui_battle.lab.game.finding import Finding
from tui_battle.lab.game.review import Fight, Review
from tui_battle.lab.tuning.knobs import enemies_in
from tui_battle.lab.without import Asset, assets_of

FEWEST_CHANCES = 3
"""A move must have been passed over against this many troops."""
RATING_RANGE = 3


def unused(review: Review) -> Iterator[Finding]:
    yield from _party_moves(review)
    yield from _equipment(review)
    yield from _enemy_moves(review)
    for fight in review.measured:
        yield from _script(review, fight)
    yield from _troops(review)


def _party_moves(review: Review) -> Iterator[Finding]:
    database, curve = review.database, review.measured
    used = {asset for fight in curve for asset in fight.seen_good.used}
    used.update(asset for each in review.stretches if not each.withheld for asset in each.seen_good.used)
    used.add(Asset("skills", database.system.guard_skill))
    chances: dict[Asset, list[Fight]] = {}
    for fight in curve:
        for asset in assets_of(database, fight.good.matchup.setups[0].party):
            chances.setdefault(asset, []).append(fight)
    for asset, fights in chances.items():
        move = asset.entry(database)
        if (
            asset in used
            or len(fights) < FEWEST_CHANCES
            or not isinstance(move, Skill)
            or not _is_for_bots(move)
        ):
            continue
        hardest = max(fights, key=lambda fight: fight.cost)
        text = (
            f"{move.name} ({asset.typed}) is never worth using: the good bot had it against "
            f"{counted(len(fights), 'troop')}, and always did something else."
        )
        weight = (10 + 25 * hardest.cost * min(len(fights) / 10, 1)) * (1 if asset.table == "skills" else 0.6)
        yield Finding("never_used", weight, text, review.command_for(hardest))


def _is_for_bots(move: Skill) -> bool:
    """They never escape or spy."""
    return move.in_battle and not any(isinstance(each, Flee | Study) for each in (*move.effects, *move.after))


def _equipment(review: Review) -> Iterator[Finding]:
    database, outline = review.database, review.outline
    actors = {str(each.actor) for chapter in outline.chapters.values() for each in chapter.party}
    actors.update(database.system.party)
    actors.update(actor for place in outline.places for actor in place.joins)
    actors = actors if database.system.rpg_maker else set(database.actors)
    wearers = [lone_hero(database, Member(actor=key)) for key in sorted(actors)]
    command = review.method.listing()
    on_sale: dict[str, Equipment] = {}
    for place in outline.places if review.chapter is None else ():
        wares = (database.equipment.get(key) for key in place.shop if place.reached and key not in on_sale)
        new = {piece.id: piece for piece in wares if piece and piece.is_worn}
        on_sale |= new
        for piece in new.values():
            if reason := _why_not_worn(piece, wearers, on_sale):
                text = f"{piece.name} ({piece.id}), sold in {place.name}, is never worth buying: {reason}."
                yield Finding("outclassed", 20, text, command)


def _why_not_worn(piece: Equipment, heroes: list[Hero], on_sale: dict[str, Equipment]) -> str:
    wearers = [hero for hero in heroes if hero.can_wear(piece)]
    if not wearers:
        return "nobody in the party can wear it"
    for other in on_sale.values():
        if _outclasses(other, piece) and all(hero.can_wear(other) for hero in wearers):
            return f"{other.name} is on sale by then, costs no more, and is as good in every way"
    return ""


def _outclasses(one: Equipment, other: Equipment) -> bool:
    def powers(piece: Equipment) -> bytes:
        return msgspec.json.encode([piece.kind, piece.slot, piece.traits, piece.tags, piece.triggers])

    gains = [one.stats.get(param, 0) - other.stats.get(param, 0) for param in PARAMS]
    gains += [other.price - one.price, other.points - one.points]
    return min(gains) >= 0 < max(gains) and not other.upgrade and powers(one) == powers(other)


def _enemy_moves(review: Review) -> Iterator[Finding]:
    database = review.database
    fights: dict[str, list[Fight]] = {}
    for fight in review.measured:
        for key in sorted(fight.seen_good.enemies | fight.seen_careless.enemies):
            fights.setdefault(key, []).append(fight)
    for key, some in fights.items():
        enemy = database.enemies[key]
        seen = {move for each in some for move in each.seen_good.enemy_moves | each.seen_careless.enemy_moves}
        missed = {
            row.skill: row for row in enemy.actions if row.skill not in seen and row.skill in database.skills
        }
        if missed:
            reasons = {skill: _why_never_chosen(database, enemy, row) for skill, row in missed.items()}
            moves = (database.skills[skill].name + f" ({why})" * bool(why) for skill, why in reasons.items())
            battles = sum(each.good.tally.battles + each.careless.tally.battles for each in some)
            text = f"In {counted(battles, 'battle')}, {enemy.name} (enemy {key}) never used "
            text += f"{listed(moves, 'or')}."
            weight = 38 if any(reasons.values()) else 18
            yield Finding("enemy_move", weight, text, review.command_for(some[0]), some[0].troop.id)


def _why_never_chosen(database: Database, enemy: Enemy, row: EnemyAction) -> str:
    skill = database.skills[row.skill]
    if not skill.in_battle:
        return "it is not for battle"
    if "mp" not in database.system.pools and skill.cost.get("mp", 0) > enemy.stats.get("mmp", 0):
        return f"it costs {skill.cost['mp']} MP of {enemy.stats.get('mmp', 0)}"
    for other in enemy.actions:
        rival = database.skills.get(other.skill)
        is_always_open = (
            rival and rival.in_battle and not (other.when or any(rival.cost.values()) or rival.requires)
        )
        if is_always_open and other.rating >= row.rating + RATING_RANGE:
            return f"rated {row.rating} beside a {other.rating}"
    return ""


def _script(review: Review, fight: Fight) -> Iterator[Finding]:
    database, troop, command = review.database, fight.troop, review.command_for(fight)
    battles = counted(fight.good.tally.battles + fight.careless.tally.battles, "battle")
    seen = fight.seen_good.enemies | fight.seen_careless.enemies
    is_finished = fight.good.tally.outcomes["defeat"] < fight.good.tally.battles  # or else that is why
    if unseen := [database.enemies[key] for key in enemies_in(review.trust, troop) if key not in seen]:
        names = listed((f"{enemy.name} (enemy {enemy.id})" for enemy in unseen), "or")
        text = f"Troop {fight.name} never brought on {names} in {battles}."
        yield Finding("phase", 55 if is_finished else 10, text, command, troop.id)
    numbers = review.trust.survey.pages.get(troop.id) or range(1, len(troop.pages) + 1)
    ran = fight.seen_good.pages | fight.seen_careless.pages
    if idle := [
        str(numbers[place]) for place, page in enumerate(troop.pages) if page.steps and place not in ran
    ]:
        pages = f"{'page' if len(idle) == 1 else 'pages'} {listed(idle)}"
        text = f"Troop {fight.name} never ran {pages} in {battles}."
        yield Finding("page", 28 if is_finished else 8, text, command, troop.id)


def _troops(review: Review) -> Iterator[Finding]:
    outline = review.outline
    off_route = [fight for fight in review.fights if not fight.counts]
    for text, is_placed in (("nothing is known to start", False), ("no known way leads to", True)):
        names = [
            each.name
            for each in off_route
            if bool(places := outline.meetings.get(each.troop.id, ())) == is_placed
            and not any(place.reached for place, _ in places)
        ]
        if names:
            text = f"{text.capitalize()} {'troop' if len(names) == 1 else 'troops'} {listed(names)}."
            yield Finding("never_met", 9, text, review.method.listing())
