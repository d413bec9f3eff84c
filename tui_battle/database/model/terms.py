"""A battle's words and sentences. A pack or project replaces any of them; `%1`, `%2`... are filled in."""

from typing import Annotated

from tui_battle.database.model.base import (
    KeysOf,
    OneLine,
    Record,
)

WORDS = {
    "fight": "Fight", "escape": "Escape", "attack": "Attack", "guard": "Guard", "item": "Item",
    "tactics": "Tactics", "swap": "Swap", "pass": "Do nothing", "partner": "Partner", "dip": "Use %1 items",
    "skill": "Skill", "swap_with": "Swap with %1", "done": "Done",
    "relay": "Relay", "switch": "Switch", "rotate": "Rotate", "spy": "Spy",
    "retry": "Retry", "refit": "Change medals, then retry", "give_up": "Give up",
    "level": "Level", "hp": "HP", "mp": "MP", "tp": "TP", "exp": "EXP", "gold": "G",
    "points": "Points", "badge": "Badge", "badges": "Badges",
    "mhp": "Max HP", "mmp": "Max MP", "atk": "Attack", "def": "Defence",
    "mat": "Magic", "mdf": "Resistance", "agi": "Agility", "luk": "Luck",
}  # fmt: skip

MESSAGES = {
    "party_name": "%1's party",
    "emerge": "%1 appears!",
    "preemptive": "%1 strikes first!",
    "surprise": "%1 is caught off guard!",
    "escape_start": "%1 makes a run for it!",
    "escape_failure": "But the way is blocked!",
    "victory": "%1 wins!",
    "defeat": "%1 has fallen.",
    "obtain_exp": "Gained %1 %2.",
    "obtain_gold": "Found %1 \\G.",
    "obtain_item": "Found: %1.",
    "level_up": "%1 reaches %2 %3!",
    "obtain_skill": "Learned %1!",
    "use_skill": "%1 uses %2!",
    "use_item": "%1 uses %2!",
    "critical_to_enemy": "A telling blow!",
    "critical_to_actor": "A cruel blow!",
    "actor_damage": "%1 takes %2 damage.",
    "actor_recovery": "%1 recovers %3 %2.",
    "actor_gain": "%1 gains %3 %2.",
    "actor_loss": "%1 loses %3 %2.",
    "actor_drain": "%1 is drained of %3 %2.",
    "actor_no_damage": "%1 is unharmed.",
    "actor_no_hit": "It misses %1.",
    "enemy_damage": "%1 takes %2 damage.",
    "enemy_recovery": "%1 recovers %3 %2.",
    "enemy_gain": "%1 gains %3 %2.",
    "enemy_loss": "%1 loses %3 %2.",
    "enemy_drain": "%1 is drained of %3 %2.",
    "enemy_no_damage": "%1 is unharmed.",
    "enemy_no_hit": "It misses %1.",
    "evasion": "%1 dodges!",
    "magic_evasion": "%1 shrugs off the spell!",
    "magic_reflection": "%1 turns the spell back!",
    "counter_attack": "%1 strikes back!",
    "substitute": "%1 steps in front of %2!",
    "buff_add": "%1's %2 rises.",
    "debuff_add": "%1's %2 falls.",
    "buff_remove": "%1's %2 is back to normal.",
    "action_failure": "It has no effect on %1.",
    "state_added": "%1: %2!",
    "state_removed": "%1: %2 wears off.",
    "fell": "%1 is down!",
    "revived": "%1 is back up!",
    "fled": "%1 leaves the battle!",
    "transformed": "%1 becomes %2!",
    "moved_ground": "%1 is on the ground!",
    "moved_air": "%1 takes to the air!",
    "moved_ceiling": "%1 clings to the ceiling!",
    "moved_underground": "%1 digs in!",
    "moved_away": "%1 moves out of reach!",
    "launched": "%1's %2 will land where %3 stands!",
    "lands": "%1 lands!",
    "stole": "%1 snatches %2!",
    "dropped_loot": "%1 drops %2.",
    "studied": "%1: %2",
    "joined": "%1 joins the fight!",
    "rested": "%1 waits.",
    "extra_action": "%1 gets an extra action!",
    "lost_action": "%1 loses an action.",
    "relayed": "%1 passes an action to %2.",
    "new_front": "%1 is in front.",
    "free_move": "%1 has a free move before the first turn.",
    "parry": "%1 parries!",
    "flourish": "%1 ends with a flourish!",
    "switch_hint": "Act in any order: Switch picks who goes next.",
    "dropped_gold": "Dropped %1 \\G.",
    "second_wind": "%1 is saved by %2!",
    "upgraded": "Chosen: %1.",
    "unstuck": "%1 shakes it off.",
    "spoiled": "%1's %2 comes to nothing.",
}


class Terms(Record, frozen=True, kw_only=True):
    """The words and sentences that differ from the usual ones."""

    words: Annotated[dict[str, str], KeysOf("words"), OneLine()] = {}
    """Labels, by key."""
    messages: Annotated[dict[str, str], KeysOf("messages")] = {}
    """Sentences, by key. An empty one is left unsaid."""

    def word(self, key: str) -> str:
        return self.words.get(key) or WORDS[key]

    def message(self, key: str) -> str:
        return self.messages.get(key, MESSAGES[key])
