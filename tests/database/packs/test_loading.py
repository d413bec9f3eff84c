import pytest

from tests.database.packs.shelves import CAST, TALE, write
from tui_battle.database.faults import ContentError, Fault
from tui_battle.database.fingerprint import fingerprint
from tui_battle.database.loading import load, load_art, load_header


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
