"""The tags that the engine reads, by the rule sets that read them. The reference says what each does.

A pack may write any word: others are read by formulas and triggers, those of the common content too.
"""

from enum import StrEnum, auto

from tui_battle.database.enums import direct_members


@direct_members
class MoveTag(StrEnum):
    """Of a skill or an item. `SKILL` and `RELAY` are only for sealing."""

    # Given by the rules themselves
    ATTACK = auto()
    ITEM = auto()
    TEAM = auto()
    SKILL = auto()

    # Every rule set
    UNBLOCKABLE = auto()
    CONTACT = auto()
    HARMLESS = auto()

    # Duo and relay
    BLOCKABLE = auto()
    PIERCE = auto()
    FIXED = auto()

    # Duo
    PARTNER = auto()
    AUTO_REVIVE = auto()

    # Relay
    FLIP = auto()
    SPY = auto()
    RELAY = auto()


@direct_members
class BattlerTag(StrEnum):
    """Of an actor, a class, an enemy, a piece of equipment or a state."""

    # Every rule set
    INVULNERABLE = auto()
    SHIELDED = auto()
    UNSTOPPABLE = auto()
    SUBSTITUTE = auto()
    PROVOKING = auto()
    DEPENDENT = auto()
    NO_REACTIONS = auto()
    PAYS_IN_HP = auto()
    DUAL_WIELD = auto()
    TRANSLUCENT = auto()
    FLIPPED = auto()
    NO_SURPRISE = auto()
    DOUBLE_GOLD = auto()
    DOUBLE_DROPS = auto()

    # Classic
    GUARD = auto()
    AUTO_BATTLE = auto()
    PRESERVE_TP = auto()
    MORE_PREEMPTIVE = auto()

    # Duo
    PARTNER = auto()
    DOUBLE_DIP = auto()
    TRIPLE_DIP = auto()
    QUICK_CHANGE = auto()
    KEEPS_POINTS = auto()
    TIMELESS = auto()
    PARTY_CLOCK = auto()

    # Relay
    FLIPPABLE = auto()
    TIRELESS = auto()
    OVEREAGER = auto()
    RANDOM_START = auto()
    LASTING_POISON = auto()
    UNSPYABLE = auto()
    NO_RELAY = auto()
    SWALLOWED = auto()
    FREE_SPY = auto()
    QUICK_FLEE = auto()

    # Of states, for effects that pick among them
    GOOD = auto()
    BAD = auto()


@direct_members
class TroopTag(StrEnum):
    # Duo
    TRAINING = auto()
    EXCHANGED = auto()
    DEMO = auto()
    NO_CELEBRATION = auto()
