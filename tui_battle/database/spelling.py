"""What a wrong word was probably meant to be."""

from collections.abc import Collection
from itertools import islice

LONGEST_WORD = 60
MOST_LISTED = 20
MOST_COMPARISONS = 20_000

_TRIED_FOR = {
    "mhp": "hp health life max_hp",
    "mmp": "mp mana max_mp",
    "atk": "attack strength power",
    "def": "defence defense",
    "mat": "magic",
    "mdf": "resistance",
    "agi": "speed agility",
    "luk": "luck",
    "enemies": "enemy monsters foes",
    "members": "enemies enemy",
    "actions": "skills moves attacks",
    "learns": "skills moves",
    "exp": "xp experience",
    "do": "kind type effect",
    "when": "if condition",
    "hurt": "damage",
    "recover": "heal",
    "add_state": "inflict state status",
    "user": "self me owner",
    "target": "attacker other",
    "one_foe": "enemy foe one_enemy",
    "all_foes": "enemies foes all all_enemies",
    "one_ally": "ally friend",
    "all_allies": "allies party",
    "hit_taken": "hit hurt damaged",
    "fallen": "death dead died ko",
    "battle_start": "start",
    "param_rate": "mhp mmp atk def mat mdf agi luk",
    "element_rate": "weak weakness",
    "armor": "armour",
    "badge": "medal",
    "defence_bonus": "defense_bonus",
}
"""Words that a newcomer tries, which no likeness of spelling would lead to ours."""


def ours_for(word: str) -> list[str]:
    return [ours for ours, tried in _TRIED_FOR.items() if word in tried.split()]


def nearest(word: str, valid: Collection[str]) -> str | None:
    from difflib import get_close_matches

    word = word[:LONGEST_WORD].casefold()
    meant = [ours for ours in ours_for(word) if ours in valid]
    return next(iter(meant or get_close_matches(word, valid, n=1, cutoff=0.65)), None)


def did_you_mean(meant: str | None) -> str:
    """The end of a message, or nothing."""
    return f"; did you mean {meant!r}?" if meant else ""


class Speller:
    """It stops guessing after a while, since thousands of mistakes among thousands of ids take minutes."""

    def __init__(self) -> None:
        self._comparisons = 0

    def guess(self, word: str, valid: Collection[str]) -> str | None:
        """What was probably meant."""
        if self._comparisons > MOST_COMPARISONS:
            return None
        self._comparisons += len(valid)
        return nearest(word, valid)

    def advice(self, word: str, valid: Collection[str]) -> str:
        """The end of a message about a wrong word: the nearest right one, or else some to choose from."""
        if meant := self.guess(word, valid):
            return did_you_mean(meant)
        if not valid:
            return "; there are none"
        listed = islice(valid, MOST_LISTED)
        return f"; choose from {', '.join(listed)}{', ...' if len(valid) > MOST_LISTED else ''}"
