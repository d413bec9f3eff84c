from unittest.mock import Mock

import msgspec
import pytest

from tests.database.packs.shelves import CAST, TALE, write
from tui_battle.database.faults import ContentError, Fault
from tui_battle.database.fingerprint import fingerprint
from tui_battle.database.loading import BUILT_IN, load, load_art, load_header, locate
from tui_battle.database.packs import reader
from tui_battle.files import cache_folder


@pytest.mark.parametrize(
    ("name", "says"),
    [
        ("clasic", "did you mean 'classic'?"),
        ("Relay", "did you mean 'relay'?"),
        ("xyz", "the built-in packs are classic, duo, relay"),
        ("", "no built-in pack or folder"),
        ("pack/zoo.toml", "is a file; name the pack's folder, pack"),
        ("empty", "holds neither"),
    ],
)
def test_a_pack_that_is_nothing_gets_a_clear_message(pack, name, says):
    (pack.root / "empty").mkdir()

    with pytest.raises(ContentError) as caught:
        load(name)
    assert says in str(caught.value)


def test_the_fingerprint_follows_the_rules_but_not_art_or_the_folders_name(pack):
    before = fingerprint(pack.load())

    assert fingerprint(pack.load("system.points = 1")) != before
    assert fingerprint(pack.load("[backdrops.moor]")) == before
    assert fingerprint(pack.load('terms.words.fight = "Brawl"')) == before
    assert fingerprint(load(str(pack.folder.rename("moved")))) == before


def test_art_or_the_header_can_be_read_without_the_rest(pack):
    write(pack.root / "content/duo", {"cast.toml": CAST, "tale.toml": TALE, "rest.toml": "[skills.x]\n???"})

    assert list(load_art("duo").sprites) == ["ada", "slime"]
    assert load_header("duo").tale.title == "A Walk"
    assert load_header("duo").troops == {}


def test_an_error_with_very_many_faults_counts_the_rest():
    error = ContentError([Fault("a.toml", "", "", "wrong")] * 130)

    assert str(error).splitlines()[-2:] == ["a.toml: wrong", "... and 30 more"]


@pytest.fixture
def duo(pack, monkeypatch):
    """A small built-in tale's file, and a cache of the test's own."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(pack.root / "cache"))
    write(pack.root / "content/duo", {"cast.toml": CAST, "system.toml": 'system.title = "Old"'})
    return pack.root / "content/duo/system.toml"


def test_a_built_in_tale_is_read_once_but_a_makers_pack_every_time(duo, pack, monkeypatch):
    first = load("duo")
    pack.load()
    monkeypatch.setattr(reader, "read_pack", Mock(side_effect=ContentError([])))

    assert repr(load("duo")) == repr(first)
    with pytest.raises(ContentError):
        load("pack")


def test_an_edit_to_a_built_in_tale_shows_at_once_and_is_checked(duo):
    assert load("duo").system.title == "Old"

    duo.write_text('system.title = "Newer"')
    assert load("duo").system.title == "Newer"
    duo.with_name("more.toml").write_text("troops.odd.members = ['nobody']")
    with pytest.raises(ContentError, match="nobody"):
        load("duo")


@pytest.mark.parametrize("kept", [0, 0.1, 0.99])
def test_a_cache_that_is_cut_short_is_made_again(duo, kept):
    load("duo")
    file = cache_folder() / "duo.msgpack"
    whole = file.read_bytes()
    file.write_bytes(whole[: int(len(whole) * kept)])

    assert load("duo").system.title == "Old"
    assert file.read_bytes() == whole


def test_a_tale_loads_where_no_cache_can_be_written(duo, pack):
    (pack.root / "cache").write_text("in the way")

    assert load("duo").system.title == "Old"


@pytest.mark.parametrize("tale", BUILT_IN)
def test_a_cached_tale_is_the_same_as_one_just_read(tale):
    load(tale)

    assert msgspec.json.encode(load(tale)) == msgspec.json.encode(load(str(locate(tale).folder)))
