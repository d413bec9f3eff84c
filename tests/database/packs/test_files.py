import os
import unicodedata

import pytest

from tests.database.packs.shelves import write
from tui_battle.database.fingerprint import fingerprint
from tui_battle.database.packs import files

CLEAN = '''[enemies."crème"]
name = "Crème 竜"
description = """
Two
lines."""
[troops.tea]
members = ["crème"]
'''

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs links and named pipes")


@pytest.mark.parametrize(
    "saved",
    [
        pytest.param("\ufeff" + CLEAN, id="byte-order mark"),
        pytest.param(CLEAN.replace("\n", "\r\n"), id="CRLF"),
        pytest.param(CLEAN.replace("\n", "\r"), id="CR"),
        pytest.param(unicodedata.normalize("NFD", CLEAN), id="split accents"),
        pytest.param(
            CLEAN.replace('["crème"]', '[" crème\u00a0"]  ').replace('竜"', '竜 "'), id="stray spaces"
        ),
    ],
)
def test_a_file_loads_the_same_however_it_was_saved(pack, saved):
    assert fingerprint(pack.load(saved.encode())) == fingerprint(pack.load(CLEAN))


@pytest.mark.parametrize(
    ("saved", "says"),
    [
        (CLEAN.encode("utf-16"), "save it as UTF-8"),
        ("[skills.x]".encode("utf-16-le"), "save it as UTF-8"),
        ('\n[skills.x]\nname = "Crème"'.encode("cp1252"), "(see line 3)"),
        ("skills.x.name = “Jab”", "left double quotation mark"),
        ('skills.x.name\u00a0= "Jab"', "no-break space"),
        ("[skills.crème]", "needs straight quotes"),
        ("[skills.x]\nname = Jab", "(at line 2, column 8): name = Jab"),
        ("[skills.x]\n[skills.x]", "twice"),
        ("x = " + "[" * 5000, "nested more than 16 deep"),
        ("x = " + "[" * 17 + "]" * 17, "nested more than 16 deep"),
        ("x" + ".x" * 100_000 + " = 1", "nested more than 16 deep"),
        ("x = " + "9" * 5000, "too many digits"),
        (b"#" * (files.MAX_FILE_BYTES + 1), "larger than 2 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_a_file_that_cannot_be_read_gets_a_message_that_names_the_cause(pack, saved, says):
    fault = pack.fault(saved)

    assert fault.file == "pack/a.toml"
    assert says in fault.message


def test_a_file_that_cannot_be_parsed_hides_no_other_fault_and_causes_none(pack):
    faults = pack.faults("[skills.jab", b='enemies.bat = { actions = ["jab"], bos = true }')

    assert [(fault.file, fault.field) for fault in faults] == [("pack/a.toml", ""), ("pack/b.toml", "bos")]


def test_files_are_found_in_any_subfolder_and_case_but_not_when_hidden(pack):
    write(
        pack.folder,
        {"Deep/er/B.TOML": "[items.b]", "c.toml": "[items.c]", ".old/x.toml": "?", "._c.toml": "?"},
    )

    assert list(pack.load().items) == ["c", "b"]


def test_the_widest_row_of_pixels_is_not_taken_for_a_key(pack):
    sprite = f'[sprites.net]\npalette = {{ k = "#000000" }}\npixels = "{".k" * 48}"'

    assert "net" in pack.load(sprite).art.sprites


@posix_only
@pytest.mark.parametrize(("link", "target"), [("more.toml", "outside/x.toml"), ("more", "outside")])
def test_a_link_to_outside_the_pack_is_refused(pack, link, target):
    write(pack.root, {"outside/x.toml": "[items.x]"})
    (pack.folder / link).symlink_to(pack.root / target)

    assert pack.fault() == (f"pack/{link}", "", "", "is a link to somewhere outside the pack")


@posix_only
def test_a_link_back_to_the_pack_is_not_followed_round(pack):
    (pack.folder / "loop").symlink_to(pack.folder)

    assert list(pack.load().troops) == ["pond"]


@posix_only
def test_a_named_pipe_is_refused_rather_than_waited_on(pack):
    os.mkfifo(pack.folder / "pipe.toml")

    assert pack.fault().message == "is not an ordinary file"


@pytest.mark.parametrize(
    ("limit", "says"), [("MAX_FILES", "the most is 1"), ("MAX_NAMES", "too many"), ("MAX_PACK_BYTES", "MB")]
)
def test_a_pack_past_a_limit_is_refused(pack, monkeypatch, limit, says):
    monkeypatch.setattr(files, limit, 1)

    assert says in pack.fault().message
