"""What the records' types leave unsaid: which text is an id, and which numbers make sense.

Fields are named `Record.field`, as a pack spells them, and a rule holds for a record's subclasses too.
"""

from typing import NamedTuple, TypeVar

from msgspec.inspect import FloatType, IntType

LARGEST = 10_000_000
MAX_REPEATS = 50
MAX_NAME = 60
MAX_TEXT = 20_000
MAX_LIST = 2_000

KINDS = {
    "actors": "actor", "classes": "class", "skills": "skill", "equipment": "piece of equipment",
    "goods": "item or piece of equipment", "enemies": "enemy", "states": "state", "scripts": "script",
    "states_or_tags": "state or tag of states", "params": "parameter", "pools": "pool",
    "party_pools": "pool in [system.pools]", "elements": "element in [system.elements]",
    "skill_types": "type in [system.skill_types]", "slots": "slot in [system.slots]",
    "words": "word", "messages": "message", "sprites": "sprite", "backdrops": "backdrop",
    "animations": "animation", "motions": "motion", "sounds": "sound", "music": "piece of music",
}  # fmt: skip
"""Each kind of id, and what a message calls one."""


def _by_field(groups: dict[str, str]) -> dict[str, str]:
    return {field: kind for kind, fields in groups.items() for field in fields.split()}


_IDS = _by_field({
    "actors": "Skill.team Troop.party System.party ChangeMember.actor",
    "classes": "Actor.class ChangeClass.class",
    "skills": "Actor.attack EnemyAction.skill Kit.skills System.attack_skill System.guard_skill "
              "Skill.replaces Learn.skill React.skill Launch.skill Force.skill",
    "equipment": "Actor.equips Kit.wears Equip.piece Equipment.upgrade",
    "goods": "Drop.item GainItem.item",
    "enemies": "Troop.members TroopMember.enemy Transform.enemy Summon.enemy",
    "states": "State.cancels Enemy.states System.knockout_state AddState.state RemoveState.state",
    "scripts": "Reserve.script Call.script",
    "pools": "Gain.pool",
    "elements": "Damage.element System.unarmed_element",
    "skill_types": "Skill.type",
    "slots": "Equipment.slot",
    "sprites": "Actor.sprite Enemy.sprite Skill.sprite Equipment.sprite Reward.sprite Motion.props "
               "Equipment.guest State.guest",
    "backdrops": "Troop.backdrop System.backdrop",
    "animations": "Skill.animation Equipment.animation MotionStep.animation",
    "motions": "Skill.motion Actor.motion Enemy.motion Enemy.entrance Enemy.death",
    "sounds": "Skill.sound Equipment.sound State.sound Enemy.sound Play.sound Play.ambience",
    "music": "Troop.music Play.music Play.fanfare",
})  # fmt: skip

_KEY_IDS = _by_field({
    "actors": "Kit.wears Kit.skills",
    "skills": "Class.learns",
    "goods": "Kit.bag",
    "pools": "Skill.cost",
    "party_pools": "Upgrade.pools",
    "words": "Terms.words",
    "messages": "Terms.messages",
})  # fmt: skip

TRAIT_SUBJECTS = _by_field({
    "params": "param_rate debuff_rate",
    "elements": "element_rate attack_element",
    "states": "state_rate state_turns attack_state",
    "states_or_tags": "state_resist",
    "skills": "seal_skill attack_skill add_skill",
    "skill_types": "skill_type seal_skill_type",
    "slots": "lock_slot seal_slot",
    "party_pools": "pool_max",
    "": "defence_against seal_tag weapon_type armor_type tag",
})  # fmt: skip
"""The kinds of trait that need an `of`, and the kind of id that it is, if any."""

_RANGES: dict[tuple[float, float], str] = {
    (0, LARGEST): "Skill.cost Skill.price Skill.tp_gain Equipment.price Equipment.points Class.stats "
                  "Class.curves Class.exp_curve Enemy.stats Enemy.exp Enemy.gold Pool.size Pool.start "
                  "Kit.bag System.points Upgrade.limit Hurt.amount Revive.amount Timer.seconds "
                  "Reward.price",
    (1, LARGEST): "Drop.one_in Pool.unit",
    (0, 1): "Skill.success Trigger.chance RemoveState.chance Mash.start Mash.tiers",
    (0.01, 1): "Sweep.zone Mash.gain Mash.goal",
    (-1, 1): "Recover.share",
    (0, 10): "AddState.chance AttackStates.chance Mash.drain Screen.strength State.resistance_gain "
             "State.hard_resistance_gain State.repeat_resistance_gain",
    (0, 100): "Damage.variance State.damage_removes Enemy.escape System.critical_rate",
    (0, 60): "Screen.seconds",
    (-255, 255): "Screen.colour",
    (1, MAX_REPEATS): "Skill.repeats Skill.random_targets Skill.max_targets Strike.beats Charge.lights "
                      "Reveal.lights Sweep.passes Mash.keys Sequence.length",
    (-10, 10): "GrantActions.amount",
    (0, 99): "Troop.level Equip.slot Force.aim Enemy.level EnemyAction.rating",
    (1, 99): "Actor.level Actor.max_level Class.learns Kit.level State.stacks AddState.stacks "
             "Tale.level",
    (0, 9999): "State.turns State.max_turns AddState.turns Buff.turns Debuff.turns Launch.turns",
    (1, MAX_NAME): "Tale.name_length",
    (1, 7): "Reveal.pool Sequence.pool",
    (1, 8): "InputNumber.digits",
    (0, 10_000): "Strike.shrink_ms Block.perfect_ms Block.lockout_ms",
    (1, 10_000): "BasePrompt.lead_ms BasePrompt.window_ms BasePrompt.step_ms Strike.gap_ms Sweep.pass_ms",
    (-1, 60_000): "BasePrompt.time_ms",
}  # fmt: skip
_RANGE_OF = {field: bounds for bounds, fields in _RANGES.items() for field in fields.split()}

_LINE_LENGTHS = {
    "Entry.name": MAX_NAME, "Rename.name": MAX_NAME, "Pool.name": MAX_NAME, "Upgrade.name": MAX_NAME,
    "System.title": MAX_NAME, "Say.speaker": MAX_NAME, "Terms.words": MAX_NAME, "State.icon": 3,
    "Tale.title": MAX_NAME, "Act.name": MAX_NAME, "Scene.name": MAX_NAME, "TaleEvent.name": MAX_NAME,
    "StartingKit.name": MAX_NAME,
    "Reward.name": MAX_NAME, "Achievement.name": MAX_NAME, "Choice.label": MAX_NAME,
    "Enemy.epithet": MAX_NAME, "MotionStep.say": 24,
    "System.elements": MAX_NAME, "System.skill_types": MAX_NAME, "System.slots": MAX_NAME,
}  # fmt: skip

DESCRIBED_FIELDS = {*_IDS, *_KEY_IDS, *_RANGE_OF, *_LINE_LENGTHS}


class Meaning(NamedTuple):
    """What holds for the values in a field, however deep in its lists and tables they are."""

    kind: str = ""
    """They are ids of this kind, as the keys are of the next."""
    key_kind: str = ""
    bounds: tuple[float, float] = (-LARGEST, LARGEST)
    line_length: int = 0
    """They are one line, of at most this many characters."""
    is_formula: bool = False
    may_be_empty: bool = False


def meaning_of(record: type, field: str, default: object) -> Meaning:
    names = [f"{base.__name__}.{field}" for base in record.__mro__]
    return Meaning(
        kind=_first(_IDS, names, ""),
        key_kind=_first(_KEY_IDS, names, ""),
        bounds=_first(_RANGE_OF, names, (-LARGEST, LARGEST)),
        line_length=_first(_LINE_LENGTHS, names, 0),
        is_formula=field in ("when", "requires"),
        may_be_empty=default == "" or field in ("equips", "music", "ambience"),
    )


def number_bounds(kind: IntType | FloatType, meaning: Meaning) -> tuple[float, float]:
    """A record's own `Meta` comes before the table of ranges."""
    low, high = meaning.bounds
    low = next(bound for bound in (kind.gt, kind.ge, low) if bound is not None)
    return low, high if kind.le is None else kind.le


_T = TypeVar("_T")


def _first(table: dict[str, _T], names: list[str], otherwise: _T) -> _T:
    return next((table[name] for name in names if name in table), otherwise)
