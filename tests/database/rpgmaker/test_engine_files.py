"""The JavaScript here is invented, and is made the stock of each test."""

import pytest

from tests.database.rpgmaker.stock_digests import add_releases
from tui_battle.database.folders import Folder
from tui_battle.database.rpgmaker.javascript import engine_files
from tui_battle.database.rpgmaker.javascript.engine_files import MV_FILES, MZ_FILES, edited_files

FILE = MV_FILES[0]
DIFFERS = "differs from every release that we know"
GUARD = """
Game_Action.prototype.applyGuard = function(blow, foe) {
    var pads = [1.0, foe.pad('thick')];
    return blow / (foe.braced ? pads[0] * 0.50 / 2 : 1) * (pads[1] + 7);
};
"""
CHOICE = "foe.braced ? pads[0] * 0.50 / 2 : 1"
STOCK = f"""// rpg_objects.js v1.2.3
Object.defineProperties(Game_BattlerBase.prototype, {{ atk: {{ get: function() {{ return 11; }} }} }});
{GUARD}
Game_Actor.prototype.refresh = function() {{ this.tidy(); }};
Game_Actor.prototype.bow = function() {{ this.wave('http://hello'); }};
"""


def write(root, source, encoding="utf-8"):
    (root / "js").mkdir(parents=True, exist_ok=True)
    (root / FILE).write_bytes(source.encode(encoding))
    return root


@pytest.fixture
def concern(tmp_path, monkeypatch):
    monkeypatch.setattr(engine_files, "DIGESTS_FILE", tmp_path / "digests.json")
    add_releases([write(tmp_path / "stock", STOCK)])

    def concern(source, encoding="utf-8"):
        folder = Folder(write(tmp_path / "game", source, encoding))
        return "".join(edit.concern for edit in edited_files(folder, mz=False))

    return concern


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("\n", "\r\n"),
        ("\n", "\r"),
        ("    ", "\t"),
        ("'", '"'),
        (";", ""),
        ("var ", "const "),
        ("1.0", "1"),
        ("0.50", "0.5"),
        ("'thick')]", "'thick',),\n]"),
        ("pads[0] * 0.50", "(pads[0] * 0.50)"),
        ("foe.braced ?", "(foe.braced) ?"),
        (f"blow / ({CHOICE})", f"(blow / (({CHOICE})))"),
        ("blow, foe)", "blow,// it's {\nfoe/* 敵 */)"),
        (GUARD, f"/* {GUARD.replace('7', '8')} */{GUARD}"),
        (".prototype.applyGuard", '.prototype["applyGuard"]'),
        ("this.wave", "this.curtsy"),
        ("v1.2.3", "v9.0.0"),
    ],
)  # fmt: skip
def test_layout_comments_and_methods_with_no_rule_make_no_edit(concern, old, new):
    assert old in STOCK and concern(STOCK.replace(old, new)) == ""


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "shift_jis"])
def test_the_encoding_makes_no_edit(concern, encoding):
    assert concern(STOCK.replace("foe) {", "foe) { // 表\n"), encoding) == ""


@pytest.mark.parametrize(
    ("old", "new", "method"),
    [
        ("+ 7", "+ 70", "Game_Action.applyGuard"),
        ("thick", "thin", "Game_Action.applyGuard"),
        ("(pads[1] + 7)", "pads[1] + 7", "Game_Action.applyGuard"),
        ("0.50 / 2 :", "0.50 / (2 + 1) :", "Game_Action.applyGuard"),
        (f"({CHOICE})", CHOICE, "Game_Action.applyGuard"),
        ("    return blow", "//    return blow", "Game_Action.applyGuard"),
        (GUARD, "", "Game_Action.applyGuard"),
        (GUARD, GUARD + "Game_Action.prototype.applyGuard = mine;", "Game_Action.applyGuard"),
        (GUARD, GUARD + "Game_Enemy.prototype.maxTp = () => 5;", "Game_Enemy.maxTp"),
        (GUARD, GUARD + "Object.defineProperty(Game_Enemy.prototype, 'atk', {});", "Game_Enemy.atk"),
        ("return 11", "return 12", "Game_BattlerBase's properties"),
        ("this.tidy()", "this.heal()", "Game_Actor.refresh"),
    ],
)  # fmt: skip
def test_a_rule_that_is_changed_added_or_removed_is_named(concern, old, new, method):
    assert concern(STOCK.replace(old, new)) == f"{DIFFERS} in {method}"


def test_each_known_release_is_stock_whatever_it_has_or_lacks(concern, tmp_path):
    later = STOCK.replace(GUARD, "Game_Enemy.prototype.maxTp = () => 5;").replace("11", "12")
    add_releases([write(tmp_path / "later", later)])

    assert concern(STOCK) == concern(later) == ""
    assert concern(later.replace("=> 5", "=> 6")) == f"{DIFFERS} in Game_Enemy.maxTp"


def test_a_later_release_is_not_said_to_be_edited(concern):
    assert concern(STOCK.replace("v1.2.3", "v1.10.0").replace("+ 7", "+ 8")) == (
        f"is of release 1.10.0, and {DIFFERS} (up to 1.2.3) in Game_Action.applyGuard"
    )


def test_a_minified_file_is_said_to_be(concern):
    source = "".join(STOCK.splitlines()[1:]).replace("blow", "b") + "f();" * 200
    assert concern(source) == f"is minified, and {DIFFERS}"


@pytest.mark.parametrize("source", ["", "eval(_0xabc)", "/*" + STOCK])
def test_a_file_whose_rules_are_hidden_is_not_taken_for_stock(concern, source):
    assert concern(source) == f"{DIFFERS}: none of its rules can be found"


@pytest.mark.parametrize("end", ["", "(((", ")]}", "'", "function() {", "Game_Action.prototype.apply = ("])
def test_a_file_that_is_cut_short_differs(concern, end):
    assert concern(STOCK + "BattleManager.startTurn = " + end).startswith(
        f"{DIFFERS} in BattleManager.startTurn"
    )


def test_only_the_files_of_the_projects_own_engine_count(tmp_path):
    assert not list(edited_files(Folder(write(tmp_path, STOCK)), mz=True))


def test_a_file_that_cannot_be_read_is_named(tmp_path):
    (tmp_path / FILE).mkdir(parents=True)
    assert [*edited_files(Folder(tmp_path), mz=False)] == [
        (FILE, "can't be read, so its rules may be edited")
    ]


def test_the_digests_that_we_ship_cover_both_engines():
    stock = engine_files.stock_files()
    assert set(stock) == {*MV_FILES, *MZ_FILES}
    assert all("Game_Action.apply" in stock[files[0]].digests for files in (MV_FILES, MZ_FILES))
