import os

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tui_battle import settings as module
from tui_battle.settings import MAX_BYTES, Settings, load_settings, save_settings


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.setattr(module, "settings_folder", lambda: tmp_path)
    return tmp_path / "settings.toml"


def test_without_a_file_everything_is_as_usual(file):
    assert load_settings() == (Settings(), [])


def test_saved_settings_come_back(file):
    chosen = Settings(
        speed="fast", timing="off", latency_ms=80, fps=15, colours="256", ascii=True,
        keys={"up": ("w", "ц"), "help": ('"',), "pause": ("\\",)},
    )  # fmt: skip

    save_settings(chosen)

    assert load_settings() == (chosen, [])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_reads_the_same_however_it_was_saved(file, encoding):
    text = 'Speed = "Fast"\r\n\r\ncolours = 256\r\nfps = "30"\r\nascii = "true"\r\n[Keys]\r\nUp = "W"\r\n'
    file.write_bytes(text.encode(encoding))

    assert load_settings() == (
        Settings(speed="fast", colours="256", fps=30, ascii=True, keys={"up": ("w",)}),
        [],
    )


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        ('timing = "easy"', 'It can be "normal", "relaxed", "off"'),
        ("timing = relaxed", "line 2 is not understood"),
        ("latency_ms = 900", "0 to 300"),
        ("volume = 3", "no setting called 'volume'"),
        ("version = 2", "writes version 1"),
        ("fps = 30", "line 3 sets 'fps' again"),
        ("keys = 3", "must be a table"),
        ('keys.jump = ["j"]', "no action called 'jump'"),
        ('keys.up = ["enter"]', "always keeps its meaning"),
        ('keys.up = ["\\u001b"]', "'\\x1b' is not the name of a key"),
        ("ascii = " + "[" * 3000, "line 2 is not understood"),
    ],
    ids=lambda text: text[:20],
)
def test_a_mistake_gets_a_message_and_keeps_the_other_values(file, mistake, message):
    file.write_text(f'speed = "slow"\n{mistake}\nfps = 30\n')

    loaded, (fault,) = load_settings()

    assert loaded == Settings(speed="slow", fps=30)
    assert message in fault
    assert str(file) in fault


def test_saving_over_a_mistake_keeps_the_old_file(file):
    file.write_text("speed = quick\n")

    save_settings(Settings())

    assert file.with_name("settings.old.toml").read_text() == "speed = quick\n"
    assert load_settings() == (Settings(), [])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "latin-1"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_changing_a_setting_changes_nothing_else_in_the_file(file, encoding, line_end):
    text = '# Zoë\'s\nSpeed = "fast"  # mine\nfuture = 3\n\n[Keys]\n# left hand\nUp = "W"\n'
    text = text.replace("\n", line_end)
    file.write_bytes(text.encode(encoding))

    save_settings(Settings(speed="slow", keys={"up": ("w",)}))

    assert file.read_bytes() == text.replace("fast", "slow").encode(encoding)


def test_new_values_go_in_their_own_tables_and_a_key_can_be_reset(file):
    file.write_text('[keys]\nup = ["w"]\ndown = ["s"] # mine\n')
    chosen = Settings(fps=30, keys={"down": ("s",), "left": ("a",)})

    save_settings(chosen)

    assert load_settings() == (chosen, []) and "# mine" in file.read_text()


def test_a_linked_file_stays_linked_and_keeps_its_permissions(file):
    real = file.with_name("dotfile.toml")
    real.write_text("fps = 30\n")
    real.chmod(0o640)
    file.symlink_to(real)

    save_settings(Settings(fps=15))

    assert file.is_symlink() and real.read_text() == "fps = 15\n"
    assert real.stat().st_mode & 0o777 == 0o640 or os.name != "posix"


def test_a_huge_file_is_refused(file):
    file.write_text("#" * (MAX_BYTES + 1))

    assert "larger than 16 KB" in load_settings()[1][0]


PIECES = [
    "speed",
    "keys",
    "[keys]",
    "[[keys]]",
    "up",
    " = ",
    '"',
    "fast",
    "\n",
    "[",
    "]",
    "1",
    ".",
    "\x1b",
    "{}",
]


@given(st.lists(st.sampled_from(PIECES)).map(lambda pieces: "".join(pieces).encode()) | st.binary())
@settings(derandomize=True, database=None, suppress_health_check=[HealthCheck.function_scoped_fixture])
def test_any_file_gives_settings_and_printable_messages(file, data):
    file.write_bytes(data)

    loaded, faults = load_settings()

    assert isinstance(loaded, Settings)
    assert all(fault.isprintable() for fault in faults)
    save_settings(chosen := Settings(speed="slow", keys={"up": ("w",)}))
    assert load_settings()[0] == chosen
