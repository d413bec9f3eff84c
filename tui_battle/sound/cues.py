"""Which sound belongs to what. Each cue lists keys from the most particular to one that always exists."""

import re

from tui_battle.battle.protocol import events
from tui_battle.database.model.records import HOSTILE_SCOPES, Database, Enemy, Equipment, Item, Skill, State
from tui_battle.sound.commands import Cue

_MISSES = {"parry": "parry", "evasion": "dodge", "magic_evasion": "dodge_magic", "no_effect": "no_effect"}
_INTERCEPTIONS = {"counter": "counter", "reflection": "reflect", "substitute": "cover"}
_RUN_OPTIONS = {
    "go": "footsteps", "buy": "buy", "sell": "coins", "take": "prize", "rest": "rest", "wear": "equip",
    "upgrade": "clank", "reroll": "ratchet", "use": "recover",
}  # fmt: skip
_BLOCKS = {"good": "block", "perfect": "parry"}


def act_music(piece: str, act: str) -> Cue:
    return f"{piece}_{act}", piece


def of_script(key: str, otherwise: str = "") -> Cue:
    """A project's file may be missing. Then ours of a like name stands in, as `fire` does for `Fire2`."""
    found = re.match(r"(?:se|me|bgs)/([A-Za-z]*)", key)
    return (key, found[1].lower(), otherwise) if found else (key,)


def of_option(verb: str) -> Cue:
    """An option of a run's menus, once it is taken."""
    return (_RUN_OPTIONS.get(verb, ""),)


def battle_music(database: Database, troop_id: str, act: str = "") -> Cue:
    """Outside a run, the act is the first that lists the troop."""
    troop, acts = database.troops[troop_id], database.tale.acts if database.tale else {}
    listing = (
        key for key, own in acts.items() if troop_id in (*own.early, *own.late, *own.elites, *own.bosses)
    )
    act = act or next(listing, "")
    ends_an_act = any(troop_id in own.bosses for own in acts.values())
    is_boss = ends_an_act or any(database.enemies[member.enemy].boss for member in troop.lineup())
    return troop.music, *act_music("boss" if is_boss else "battle", act)


def start_of(skill: Skill, enemy: Enemy | None) -> Cue:
    """As a move begins. `enemy` is its user, unless a hero is."""
    if enemy:
        return enemy.sound, *(f"cry_{word}" for word in reversed(enemy.id.split("_"))), "enemy_move"
    if isinstance(skill, Item):
        return ("item",)
    return ("swing",) if skill.target in HOSTILE_SCOPES and skill.hit_type != "magical" else ("cast",)


def landing_of(skill: Skill, animation: str, weapon: Equipment | None = None) -> Cue:
    """As its animation plays on a target."""
    own = skill.sound or (weapon.sound if weapon and not skill.animation else "")
    element = skill.damage.element if skill.damage else ""
    return own, animation, element, _by_kind(skill)


def result_of(event: events.Event, enemy: Enemy | None) -> Cue:
    """What comes of a move. `enemy` is the event's target, unless a hero is."""
    match event:
        case events.Damaged():
            return (_damage(event, enemy),)
        case events.Recovered(pool=pool):
            return ("recover" if pool == "hp" else "recover_mp",)
        case events.Missed(how=how):
            return (_MISSES.get(how, "miss"),)
        case events.Intercepted(how=how):
            return (_INTERCEPTIONS.get(how, "cover"),)
        case events.StateChanged(state=state, change="added"):
            return state.sound, state.id, _by_effect(state)
        case events.StateChanged(change="removed"):
            return ("state_off",)
        case events.BuffChanged(step=step) if step:
            return ("raise" if step > 0 else "lower",)
        case events.Noted("flourish"):
            return ("flourish",)
        case events.Fell():
            return ("knockout" if not enemy else "boss_collapse" if enemy.boss else "collapse",)
        case events.Revived():
            return ("revive",)
        case events.Appeared():
            return ("appear",)
        case events.Transformed():
            return ("transform",)
        case events.Fled() | events.EscapeTried(success=True):
            return ("escape",)
        case events.EscapeTried():
            return ("trip",)
        case events.Rewarded(gold=gold) if gold:
            return ("coins",)
    return ()


def _damage(event: events.Damaged, enemy: Enemy | None) -> str:
    if event.block:
        return _BLOCKS[event.block]
    if not event.amount:
        return "no_damage"
    if event.pool != "hp":
        return "lower"
    if not event.source:
        return "sting"
    if event.critical:
        return "critical" if enemy else "hurt_critical"
    if not enemy:
        return "hurt"
    return event.affinity if event.affinity in ("weak", "resisted") else "damage"


def _by_kind(skill: Skill) -> str:
    if skill.damage and skill.damage.kind == "recover":
        return "heal"
    if skill.damage:
        return "stars" if skill.hit_type == "magical" else "hit"
    return "debuff" if skill.target in HOSTILE_SCOPES else "buff"


def _by_effect(state: State) -> str:
    if state.restriction != "none":
        return "stun" if state.restriction == "cannot_move" else "confuse"
    drains = (
        trait.kind == "hrg" and not isinstance(trait.value, str) and trait.value < 0 for trait in state.traits
    )
    return "poison" if any(drains) else "state_on"
