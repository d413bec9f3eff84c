"""Everything in which RPG Maker MV, MZ and packs differ, in one place. A pack adds to MV's or MZ's."""

import math

from msgspec import Struct
from msgspec.structs import replace

from tui_battle.database.model.system import System


class Dialect(Struct, frozen=True, kw_only=True):
    least: tuple[int, ...]
    """Each parameter's floor, and in the next two its ceiling."""
    most_for_actors: tuple[float, ...]
    most_for_enemies: tuple[float, ...]
    floors_base: bool
    """A negative base counts as 0, and rate and buff multiply it one after the other."""
    states_return_in_a_hit: bool
    """A state that a hit removed can be added again by the same hit."""
    wraps_up_at_once: bool
    """After a battler's last action, before troop pages run."""
    upkeep_after_pages: bool
    forcing_needs_both_sides: bool
    forcing_stops_counters: bool
    queues_scripts: bool
    """Otherwise only the last one reserved runs."""
    any_flight_is_escape: bool
    """With nobody standing, one hidden member makes it an escape. Otherwise all must have left."""
    auto_battle_floor: float
    """What a move must be worth for auto-battle to take it."""
    hits_the_hidden: bool
    substitute_looks_past_target: bool
    membership_resets: bool
    """Joining gives starting TP, and leaving cleans up as the end of a battle does."""
    class_change_teaches: bool

    # What packs have and RPG Maker has not
    triggers: bool = False
    """Triggers and reactions, and traits with a condition. Without them, their steps are skipped."""
    staged_moves: bool = False
    """A move may have an action command, blocks, a team and `after` effects. Its hits are counted late."""
    per_hit_traits: bool = False
    reach: bool = False
    """Position, formation and provoking limit whom a move can be aimed at."""
    aims_when_planning: bool = False
    """An enemy picks its target with its move, and so passes over moves that have none."""
    reserves: bool = False
    """Enemies beyond the rule set's room wait for a place, and dependents fall when only they are left."""
    contested_states: bool = False
    """Rates and luck stand against foes alone, and a state's length may be given and modified."""
    undeclared_switches: bool = False
    """Any switch or variable can be set. RPG Maker ignores those beyond its lists."""
    lists_all_skills: bool = False
    """RPG Maker lists a skill only for those who have its type."""
    keeps_leader: bool = False
    """No script can take the first member out of the party."""
    notes_small_changes: bool = False
    """Spoiled actions, and gold that an effect gives or takes, are told."""
    revives_need_the_fallen: bool = False
    """RPG Maker lets a revive be planned for someone who is still standing."""
    drain_needs_its_user: bool = False
    """In RPG Maker a drain revives a user who has fallen."""


_MV_OTHERS = (999,) * 6
_NO_LIMITS = (math.inf,) * 8

DIALECTS = {
    "mv": Dialect(
        least=(1, 0, 1, 1, 1, 1, 1, 1),
        most_for_actors=(9999, 9999, *_MV_OTHERS),
        most_for_enemies=(999_999, 9999, *_MV_OTHERS),
        floors_base=False,
        states_return_in_a_hit=False,
        wraps_up_at_once=False,
        upkeep_after_pages=False,
        forcing_needs_both_sides=False,
        forcing_stops_counters=True,
        queues_scripts=False,
        any_flight_is_escape=False,
        auto_battle_floor=0,
        hits_the_hidden=True,
        substitute_looks_past_target=False,
        membership_resets=False,
        class_change_teaches=False,
    ),
    "mz": Dialect(
        least=(1, 0, 0, 0, 0, 0, 0, 0),
        most_for_actors=_NO_LIMITS,
        most_for_enemies=_NO_LIMITS,
        floors_base=True,
        states_return_in_a_hit=True,
        wraps_up_at_once=True,
        upkeep_after_pages=True,
        forcing_needs_both_sides=True,
        forcing_stops_counters=False,
        queues_scripts=True,
        any_flight_is_escape=True,
        auto_battle_floor=-math.inf,
        hits_the_hidden=False,
        substitute_looks_past_target=True,
        membership_resets=True,
        class_change_teaches=True,
    ),
}

_OF_PACKS = {
    name: replace(
        dialect, triggers=True, staged_moves=True, per_hit_traits=True, reach=True, aims_when_planning=True,
        reserves=True, contested_states=True, undeclared_switches=True, lists_all_skills=True,
        keeps_leader=True, notes_small_changes=True, drain_needs_its_user=True,
        revives_need_the_fallen=True,
    )
    for name, dialect in DIALECTS.items()
}  # fmt: skip


def dialect_of(system: System) -> Dialect:
    return (DIALECTS if system.rpg_maker else _OF_PACKS)[system.dialect]
