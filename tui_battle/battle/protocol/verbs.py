"""The verbs of a battle's menus. A `Command` holds one as plain text, which is how saves store it."""

from enum import StrEnum, auto

from tui_battle.database.enums import direct_members


@direct_members
class Verb(StrEnum):
    # Every rule set
    ATTACK = auto()
    SKILL = auto()
    ITEM = auto()
    ESCAPE = auto()

    # Classic, and the first of them duo too
    GUARD = auto()
    FIGHT = auto()
    AUTO = auto()
    """On no menu: the actor's auto-battle picks the move."""

    # Duo and relay
    PASS = auto()
    SWAP = auto()
    TACTICS = auto()

    # Duo
    PARTNER = auto()
    DIP = auto()

    # Relay
    RELAY = auto()
    SWITCH = auto()
    ROTATE = auto()
    SPY = auto()

    # The options of a `ChoiceRequest`, which are answered by their place
    CHOICE = auto()
    UPGRADE = auto()
    RETRY = auto()
    REFIT = auto()
    GIVE_UP = auto()
    WEAR = auto()
    TAKE_OFF = auto()
    DONE = auto()


REPEATABLE = (Verb.ATTACK, Verb.SKILL, Verb.GUARD, Verb.ITEM, Verb.PASS)
"""Verbs that spend an action. The others rearrange the party, and could go round for ever."""
