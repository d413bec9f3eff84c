import pytest

from tui_battle.campaign.storage.writer import stop_saving

TERMINAL_VARIABLES = (
    "COLORTERM", "COLUMNS", "FORCE_COLOR", "LINES", "NO_COLOR", "TTY_COMPATIBLE", "TTY_INTERACTIVE",
    "SSH_CLIENT", "SSH_CONNECTION", "SSH_TTY",
)  # fmt: skip


@pytest.fixture(autouse=True, scope="session")
def same_terminal_everywhere():
    """No result depends on the terminal in which the tests are run."""
    with pytest.MonkeyPatch.context() as patch:
        for name in TERMINAL_VARIABLES:
            patch.delenv(name, raising=False)
        patch.setenv("TERM", "xterm-256color")
        patch.setenv("SDL_AUDIODRIVER", "none")
        yield


@pytest.fixture(autouse=True, scope="session")
def own_cache(tmp_path_factory):
    """Shared by the tests, so that each tale is checked once."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    """No test reads or writes the player's settings and saves."""
    for name in (
        "HOME",
        "XDG_DATA_HOME",
        "XDG_CONFIG_HOME",
        "XDG_STATE_HOME",
        "WIN_PD_OVERRIDE_LOCAL_APPDATA",
    ):
        monkeypatch.setenv(name, str(tmp_path / name.lower()))
    yield
    stop_saving()
