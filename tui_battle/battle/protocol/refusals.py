"""Why an answer can't be taken, as codes. `text.refusals` puts them into words."""

from enum import StrEnum, auto

from msgspec import Struct


class Reason(StrEnum):
    # The answer does not fit the request
    NOTHING_ASKED = auto()
    WRONG_KIND_OF_ANSWER = auto()
    NOT_OFFERED = auto()
    NOT_A_TARGET = auto()
    OUT_OF_RANGE = auto()
    TOO_MANY_DIGITS = auto()
    NO_TIMER = auto()

    # Skills and items
    NOT_ENOUGH = auto()
    NONE_LEFT = auto()
    LAST_ONE_TAKEN = auto()
    NO_SKILLS = auto()
    EMPTY_BAG = auto()
    SEALED = auto()
    ITEMS_SEALED = auto()
    WRONG_WEAPON = auto()
    NOT_FOR_BATTLE = auto()
    ONLY_FOR_BATTLE = auto()
    NO_EFFECT = auto()
    REQUIREMENT_UNMET = auto()
    TEAM_NOT_FREE = auto()
    PARTNER_SHORT_OF_TP = auto()
    TP_PROMISED = auto()
    NOBODY_DOWN = auto()
    OUT_OF_REACH = auto()
    ABSENT = auto()
    CANNOT_MOVE = auto()
    NO_ESCAPE = auto()

    # Duo
    ITEM_EXPECTED = auto()
    NO_USABLE_ITEM = auto()
    KNOCKED_OUT = auto()
    NOBODY_TO_SWAP_WITH = auto()
    IN_A_LESSON = auto()
    BETWEEN_ACTIONS = auto()
    HAS_ACTED = auto()
    CANNOT_ACT = auto()

    # Relay
    NOBODY_FREE = auto()
    NOBODY_TO_RELAY_TO = auto()
    FORMATION_FIXED = auto()
    ALREADY_RELAYED = auto()
    CANNOT_RELAY = auto()
    CANNOT_RECEIVE = auto()

    # Upgrades and medals
    AT_LIMIT = auto()
    NOT_ENOUGH_POINTS = auto()


class Refusal(Struct, frozen=True, gc=False):
    reason: Reason
    subject: str = ""
    """A pool's id for `NOT_ENOUGH`, an actor's for `TEAM_NOT_FREE`, a count of digits or a battler's key."""

    def __str__(self) -> str:
        return self.reason.replace("_", " ") + (f": {self.subject}" if self.subject else "")


NOT_OFFERED = Refusal(Reason.NOT_OFFERED)
NO_ESCAPE = Refusal(Reason.NO_ESCAPE)
