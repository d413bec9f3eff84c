"""Replays: small files of a battle's set-up and answers, from which the engine rebuilds all the rest."""

import codecs
import re
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import msgspec
from msgspec import Struct

from tui_battle.battle.manager import Battle
from tui_battle.battle.protocol.requests import Answer, IllegalAnswerError
from tui_battle.battle.protocol.revisions import REVISION
from tui_battle.battle.protocol.setup import Outcome, Setup
from tui_battle.campaign.storage import editions
from tui_battle.campaign.storage.validation import impossibility, missing_from_setup
from tui_battle.database.faults import ContentError
from tui_battle.database.fingerprint import fingerprint
from tui_battle.database.loading import BUILT_IN, load, place_of
from tui_battle.database.model.records import Database
from tui_battle.files import path_as_text, path_from_text, replace_own

VERSION = 1
MOST_BYTES = 4 * 1024 * 1024
"""Room for about 100,000 answers; an hour's battle has a few thousand."""
_SIGNATURE = re.compile(rb'\A(\xef\xbb\xbf)?\s*\{\s*"replay_version"\s*:')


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
    edition: str = ""

    @property
    def edition_name(self) -> str:
        return self.edition or editions.RELEASE_1.get(self.fingerprint, "")


def record(pack: str, battle: Battle, edition: str = "") -> Replay:
    """`pack` is the name or path that the battle's content was loaded by; `edition` is its copy."""
    database, setup, answers = battle.database, battle.setup, tuple(battle.answers)
    # A battle left in mid-action is noted where its answers run out, which is where a replay stops.
    ended = battle if battle.over else _played(database, setup, answers)
    place = path_as_text(place_of(pack))
    return Replay(VERSION, place, fingerprint(database), setup, answers, _ending(ended), edition)


def encode(replay: Replay) -> bytes:
    return msgspec.json.encode(replay) + b"\n"


def write_replay(path: Path, replay: Replay) -> None:
    """Raises OSError rather than replace anything but a replay."""
    replace_own(path, encode(replay), "a replay", lambda start: bool(_SIGNATURE.search(start)))


def save_recording(path: Path, pack: str, battle: Battle) -> None:
    """Write a replay where the user asks, and keep its edition so that it outlives an edit."""
    write_replay(path, record(pack, battle, editions.name_of(battle.database)))
    with suppress(OSError):  # the replay still plays for as long as its content does
        editions.keep_for_good(battle.database)


def read_replay(path: Path) -> Replay:
    if path.exists() and not path.is_file():
        raise ContentError.about(path, "this is not a file")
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
    if replay.setup.revision > REVISION:
        raise ContentError.about(path, "this replay is from a newer version of the game. Update to watch it")
    if reason := impossibility(replay):
        raise ContentError.about(path, f"this replay is damaged: {reason}")
    return replay


def content_for(replay: Replay, pack: str | None = None) -> Database:
    """The replay's edition if there is a copy, or else today's content, in `pack` if that has moved."""
    place, edition = pack or path_from_text(replay.pack), editions.read(replay.edition_name)
    try:
        today = load(place)
    except ContentError:
        if edition and pack is None:
            return editions.completed(edition, None)
        if pack is None and place not in BUILT_IN and not Path(place).exists():
            raise ContentError.about(
                "", f"This replay was made with {place}, which is not there. Say where it is with --pack."
            ) from None
        raise
    return editions.completed(edition, today) if edition else today


def verify(replay: Replay, database: Database) -> None:
    """Play it headless, and raise unless its answers are legal and it ends as recorded."""
    if difference := _difference(replay, database):
        is_same = replay.fingerprint == fingerprint(database) or editions.exists(replay.edition_name)
        cause = "The file is damaged." if is_same else "It may have been made with other content."
        raise ContentError.about("", f"This replay does not play out the same: {difference}. {cause}")


def _difference(replay: Replay, database: Database) -> str:
    if missing := missing_from_setup(database, replay.setup):
        return f"it needs {missing[0]}"
    try:
        ending = _ending(_played(database, replay.setup, replay.answers))
    except IllegalAnswerError as error:
        return f"an answer is refused ({error})"
    except (LookupError, ValueError, ArithmeticError) as error:
        return f"its set-up does not fit ({error})"
    if ending == replay.ending:
        return ""
    how = "the fighters end in another state" if str(ending) == str(replay.ending) else f"it gives {ending}"
    return f"it recorded {replay.ending}, but {how}"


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
