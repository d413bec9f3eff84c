"""Replays: small files of a battle's set-up and answers, from which the engine rebuilds all the rest."""

import codecs
from hashlib import sha256
from pathlib import Path

import msgspec
from msgspec import Struct

from tui_battle.battle.manager import Battle
from tui_battle.battle.protocol.requests import Answer, IllegalAnswerError
from tui_battle.battle.protocol.setup import Outcome, Setup
from tui_battle.campaign.storage import editions
from tui_battle.campaign.storage.validation import impossibility, missing_from_setup
from tui_battle.database.faults import ContentError
from tui_battle.database.loading import BUILT_IN, fingerprint, place_of
from tui_battle.database.model.records import Database
from tui_battle.files import write_atomically

VERSION = 1
MOST_BYTES = 4 * 1024 * 1024
"""Room for about 100,000 answers; an hour's battle has a few thousand."""


class Ending(Struct, frozen=True):
    """Where the answers lead. The outcome is None if the battle was left unfinished."""

    outcome: Outcome | None
    turn: int
    digest: str

    def __str__(self) -> str:
        return f"{self.outcome or 'unfinished'} on turn {self.turn}"


class Header(Struct, frozen=True):
    """What every version of the format begins with."""

    replay_version: int


class Replay(Header, frozen=True):
    pack: str
    fingerprint: str
    setup: Setup
    answers: tuple[Answer, ...]
    ending: Ending


def record(pack: str, battle: Battle) -> Replay:
    """`pack` is the name or path that the battle's content was loaded by."""
    database, setup, answers = battle.database, battle.setup, tuple(battle.answers)
    # A battle left in mid-action is noted where its answers run out, which is where a replay stops.
    ended = battle if battle.over else _played(database, setup, answers)
    return Replay(VERSION, place_of(pack), fingerprint(database), setup, answers, _ending(ended))


def encode(replay: Replay) -> bytes:
    return msgspec.json.encode(replay) + b"\n"


def write_replay(path: Path, replay: Replay) -> None:
    _refuse_special(path)
    write_atomically(path, encode(replay))


def read_replay(path: Path) -> Replay:
    _refuse_special(path)
    with path.open("rb") as file:
        data = file.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        raise ContentError.about(path, f"too large for a replay: the limit is {MOST_BYTES // 2**20} MB")
    data = data.removeprefix(codecs.BOM_UTF8)
    try:
        version = msgspec.json.decode(data, type=Header).replay_version
        if version != VERSION:
            raise ContentError.about(
                path, f"this replay's format is version {version}, and this game reads {VERSION}"
            )
        replay = msgspec.json.decode(data, type=Replay)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise ContentError.about(path, f"this is not a replay, or it is damaged ({error})") from None
    if reason := impossibility(replay):
        raise ContentError.about(path, f"this replay is damaged: {reason}")
    return replay


def content_for(replay: Replay, pack: str | None = None) -> Database:
    """Load the replay's content, from `pack` if it has moved, and make sure that it is the same."""
    place = pack or replay.pack
    if pack is None and place not in BUILT_IN and not Path(place).exists():
        raise ContentError.about(
            "", f"This replay was made with {place}, which is not there. Say where it is with --pack."
        )
    database = editions.current(place)
    return editions.read(editions.RELEASE_1.get(replay.fingerprint, ""), database) or database


def verify(replay: Replay, database: Database) -> None:
    """Play it headless, and raise unless it ends as recorded."""
    if missing := missing_from_setup(database, replay.setup):
        raise ContentError.about(
            "", f"This replay is damaged: it needs {missing[0]}, which its content does not have."
        )
    try:
        ending = _ending(_played(database, replay.setup, replay.answers))
    except IllegalAnswerError as error:
        raise ContentError.about(
            "", f"This replay does not play out the same: an answer is refused ({error})."
        ) from None
    except (LookupError, ValueError, ArithmeticError) as error:
        raise ContentError.about(
            "", f"This replay is damaged: its set-up does not fit its content ({error})."
        ) from None
    if ending != replay.ending:
        how = (
            "the fighters end in another state" if str(ending) == str(replay.ending) else f"it gives {ending}"
        )
        raise ContentError.about(
            "", f"This replay does not play out the same: it recorded {replay.ending}, but {how}."
        )


def _played(database: Database, setup: Setup, answers: tuple[Answer, ...]) -> Battle:
    battle = Battle.resumed(database, setup, answers)
    battle.advance()
    return battle


def _ending(battle: Battle) -> Ending:
    view = battle.view()
    fighters = [
        (one.key, one.hp, one.mp, one.tp, [held.state.id for held in one.states])
        for one in (*view.party, *view.troop)
    ]
    facts = (battle.action_count, view.gold, [pool.value for pool in view.pools], fighters)
    return Ending(battle.outcome, battle.turn, sha256(msgspec.json.encode(facts)).hexdigest()[:16])


def _refuse_special(path: Path) -> None:
    """A folder or a device is neither to be read nor replaced."""
    if path.exists() and not path.is_file():
        raise ContentError.about(path, "this is not a file")
