"""What a player has shown of their timing in a tale. It outlasts a run."""

from msgspec import Struct

PASSES_TO_LEARN = 2


class TimingRecord(Struct, kw_only=True):
    passes: dict[str, int] = {}
    """By motion, until it is learned."""
    chains: dict[str, int] = {}
    """By skill: the most hits in one chain."""
    moves: set[tuple[str, str]] = set()
    """Each hero and skill whose action command has been played."""

    def has_learned(self, motion: str) -> bool:
        return self.passes.get(motion, 0) >= PASSES_TO_LEARN

    def note_pass(self, motion: str) -> None:
        self.passes[motion] = min(self.passes.get(motion, 0) + 1, PASSES_TO_LEARN)

    def note_chain(self, skill: str, hits: int) -> bool:
        """Whether it is the longest yet."""
        is_longest = hits > self.chains.get(skill, 0)
        if is_longest:
            self.chains[skill] = hits
        return is_longest
