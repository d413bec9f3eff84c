"""Who and what stands in the picture at each moment of a run."""

from collections.abc import Iterable

from tui_battle.campaign.run.requests import Option, RunRequest
from tui_battle.campaign.run.run import Run
from tui_battle.campaign.run.wording import actor_name, starting_party, tale_of
from tui_battle.database.model.art import Pose
from tui_battle.database.model.effects import Recover
from tui_battle.database.model.records import Database, Skill
from tui_battle.database.model.tale import Gift, Reward
from tui_battle.stage.stills.posed_scene import PosedScene
from tui_battle.stage.stills.still import Placed

DEFEAT_COLOUR = 0xFF6A6A
_NUMERALS = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X")
_BADGES = ("icon_badge", "icon_medal", "icon_pin")
_TINTS = ("", "_blue", "_green", "_violet")

Group = tuple[Placed, ...]


def actors(database: Database, keys: Iterable[str], pose: Pose = "idle") -> Group:
    cast = (database.actors[key] for key in keys)
    return tuple(Placed(actor.sprite, name=actor.name, pose=pose, side="party") for actor in cast)


def party(run: Run, pose: Pose = "idle") -> Group:
    """In marching order: the first member is at the right, in front."""
    return actors(run.database, (member.actor for member in run.state.party.members), pose)[::-1]


def first_party(database: Database, pose: Pose = "idle", kit: str = "") -> Group:
    return actors(database, starting_party(database, kit), pose)[::-1]


def foes(database: Database, troop: str) -> Group:
    seen = (database.enemies[key] for key in database.troops[troop].in_sight())
    return tuple(Placed(enemy.sprite, name=enemy.name, facing_left=True) for enemy in seen)


def first_backdrop(database: Database) -> str:
    return next(iter(tale_of(database).acts.values())).backdrop or database.system.backdrop or "plain"


def backdrop(run: Run) -> str:
    return run.act.backdrop or run.database.system.backdrop or "plain"


def of_request(run: Run, request: RunRequest) -> PosedScene:
    place, walking = backdrop(run), party(run)
    match request.kind:
        case "act":
            numeral = "".join(_NUMERALS[run.state.act : run.state.act + 1])
            return PosedScene(place, (walking,), f"ACT {numeral}")
        case "shop":
            return PosedScene(place, (walking, (Placed("prop_stall"),)))
        case "camp":
            half, fire = len(walking) // 2, Placed("prop_fire")
            left, right = walking[half:], tuple(one._replace(facing_left=True) for one in walking[:half])
            tent = (Placed("prop_tent"),) * (len(left) > len(right))
            return PosedScene(place, ((*left, fire, *right, *tent),), dim=0.62, firelight=True)
        case "game_over":
            return PosedScene(place, (party(run, "down"),), "GAME OVER", DEFEAT_COLOUR, dim=0.65)
        case "ending":
            return PosedScene(place, (party(run, "victory"),))
    if request.sprite:
        guest = Placed(request.sprite, facing_left=True)
        hosts = tuple(one for one in walking if one.sprite != request.sprite)
        return PosedScene(place, (hosts, (guest,)) if hosts else ((guest,),))
    return PosedScene(place, (walking, (Placed("prop_sign"),)) if request.kind == "event" else (walking,))


def line_up(run: Run, chosen: str) -> PosedScene:
    """The party by name, with one member singled out."""
    keys = [member.actor for member in run.state.party.members]
    groups = tuple(actors(run.database, [key], "victory" if key == chosen else "idle") for key in keys)
    names = tuple(actor_name(run.database, run.state.party, key) for key in keys)
    return PosedScene(
        backdrop(run), groups, labels=names, chosen=keys.index(chosen) if chosen in keys else None
    )


def icon(database: Database, option: Option) -> Group:
    """What stands for an option, if anything does."""
    if option.gift and option.verb in ("take", "buy"):
        return _gift_icon(database, option.gift)
    return (Placed(thing_icon(database, option.key)),) if is_thing(database, option) else ()


def is_thing(database: Database, option: Option) -> bool:
    """Is it about an item or a piece of equipment?"""
    return option.verb in ("take", "buy", "sell", "open", "use", "wear", "remove") and (
        option.key in database.items or option.key in database.equipment
    )


def thing_icon(database: Database, key: str) -> str:
    if item := database.items.get(key):
        return item.sprite or _item_icon(item)
    piece = database.equipment[key]
    if piece.sprite:
        return piece.sprite
    tint = _TINTS[piece.number % len(_TINTS)]
    if piece.kind == "badge":
        return _BADGES[piece.number % len(_BADGES)] + tint
    if not piece.is_worn:
        return "icon_star"
    if piece.kind == "weapon":
        return "icon_staff" if piece.stats.get("mat", 0) > piece.stats.get("atk", 0) else "icon_weapon"
    return f"icon_charm{tint}" if piece.slot == list(database.system.slots)[-1] else "icon_armor"


def _gift_icon(database: Database, gift: Gift) -> Group:
    if isinstance(gift, Reward) and gift.sprite:
        return (Placed(gift.sprite),)
    if gift.joins or gift.skills:
        taught = (database.skills[key] for key in list(gift.skills.values())[:1])
        learner = actors(database, [gift.joins or next(iter(gift.skills))], "cast")
        return (*learner, *(Placed(skill.sprite) for skill in taught if skill.sprite))
    if gift.items:
        return (
            Placed("icon_chest" if len(gift.items) > 1 else thing_icon(database, next(iter(gift.items)))),
        )
    if gift.heal > 0 or any("mhp" in gains for gains in gift.growth.values()):
        return (Placed("icon_heart"),)
    return (Placed("icon_gold" if gift.gold > 0 else "icon_star"),)


def _item_icon(item: Skill) -> str:
    if "foe" in item.target:
        return "icon_bomb"
    pools = [effect.pool for effect in item.effects if isinstance(effect, Recover)]
    return "icon_potion" if "hp" in pools else "icon_potion_blue" if pools else "icon_potion_green"
