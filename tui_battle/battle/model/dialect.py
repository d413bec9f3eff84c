"""Everything in which RPG Maker MV and MZ differ, in one place. Duo and relay packs speak MZ's dialect."""

import math

from msgspec import Struct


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
