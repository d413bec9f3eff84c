"""What outlasts a run of a tale: the bestiary, past runs and achievements."""

from collections import Counter

from msgspec import Struct, field

from tui_battle.campaign.run import wording
from tui_battle.campaign.run.facts import meets
from tui_battle.campaign.storage.save_folder import folder_of, peek
from tui_battle.campaign.storage.timing_record import TimingRecord
from tui_battle.database.model.records import Database
from tui_battle.database.model.tale import Achievement

RECORDS_FILE = "records.json"
REPLAYS_FOLDER = "replays"
MOST_RUNS = 200
UNFINISHED = "Left unfinished"
"""How the result begins of a run that a new one replaced."""


class PastRun(Struct, frozen=True, kw_only=True):
    """In words, so that it still reads when the content has changed."""

    begun: float
    day: str
    name: str
    won: bool
    result: str
    summary: tuple[tuple[str, str], ...]


class Records(Struct, kw_only=True):
    met: set[str] = set()
    """Enemies, like the next."""
    beaten: set[str] = set()
    runs: list[PastRun] = []
    achievements: dict[str, str] = {}
    """The day on which each was earned."""
    battles: int = 0
    """How many have been fought, which numbers their replays."""
    rungs: int = 0
    """One more than the highest rung won, where normal is rung 0."""
    timing: TimingRecord = field(default_factory=TimingRecord)
    pack: str = ""
    """With the tale's title, this finds the folder again when the pack has moved."""
    title: str = ""

    def open_rungs(self) -> int:
        """How many rungs of the ladder may be played. Release 1.0 had no ladder, but its wins count."""
        beat_normal = any(run.won and ("Difficulty", "Story") not in run.summary for run in self.runs)
        return max(self.rungs, int(beat_normal))

    def note_run(self, run: PastRun) -> None:
        self.runs = [*(past for past in self.runs if past.begun != run.begun), run][-MOST_RUNS:]

    def award(self, database: Database, facts: Counter[str], day: str) -> list[Achievement]:
        """Note the achievements that these facts newly earn."""
        facts = facts.copy()
        facts["bestiary"] = 100 * len(self.beaten & database.enemies.keys()) // len(database.enemies)
        earned = {
            key: feat
            for key, feat in wording.tale_of(database).achievements.items()
            if key not in self.achievements
            and meets(feat.needs, facts)
            and all(facts[fact] <= most for fact, most in feat.at_most.items())
        }
        self.achievements |= dict.fromkeys(earned, day)
        return list(earned.values())


def read_records(pack: str) -> Records:
    return peek(folder_of(pack) / RECORDS_FILE, Records) or Records()
