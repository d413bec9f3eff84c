"""The player's settings, and the hand-editable file that keeps them."""

import codecs
import errno
import math
import re
from collections.abc import Iterable, Sequence
from itertools import count
from pathlib import Path
from typing import Annotated, Any, Literal, TypeAlias, cast, get_args

import msgspec

from tui_battle.files import settings_folder, write_atomically

VERSION = 1
MAX_BYTES = 16_384
MAX_LATENCY_MS = 300

Speed: TypeAlias = Literal["slow", "normal", "fast", "instant"]
SPEED_FACTORS: dict[Speed, float] = {"slow": 0.65, "normal": 1.0, "fast": 1.8, "instant": math.inf}

Volume: TypeAlias = Literal[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10]
FULL_VOLUME = 10

Remappable: TypeAlias = Literal[
    "up", "down", "left", "right", "confirm", "cancel", "parry",
    "inspect", "repeat", "pause", "help", "mute", "page_up", "page_down",
]  # fmt: skip
REMAPPABLE: tuple[Remappable, ...] = get_args(Remappable)

FIXED_KEYS = (
    "up", "down", "left", "right", "enter", "escape", "home", "end", "f9", "ctrl+c", "ctrl+q", "ctrl+z",
    *"123456789",
)  # fmt: skip
"""These keep their meaning, so that no key map can lock a player out."""

_KEY_NAME = re.compile(
    r"((alt|ctrl|shift)\+){0,3}"
    r"(\S|f\d\d?|up|down|left|right|space|tab|enter|backspace|delete|insert|home|end|pageup|pagedown)"
)


class Settings(msgspec.Struct, frozen=True, kw_only=True):
    """Change one with `msgspec.structs.replace`."""

    speed: Speed = "normal"
    timing: Literal["normal", "relaxed", "off"] = "normal"
    timing_bar: Literal["auto", "always", "never"] = "auto"
    sequential_keys: bool = False
    latency_ms: Annotated[int, msgspec.Meta(ge=0, le=MAX_LATENCY_MS)] = 0
    reduced_motion: bool = False
    fps: Literal[60, 30, 15] = 60
    colours: Literal["auto", "true", "256", "16", "none"] = "auto"
    ascii: bool = False
    intents: Literal["auto", "on", "off"] = "auto"
    sound: Literal["auto", "on", "off"] = "auto"
    music_volume: Volume = 6
    effects_volume: Volume = 8
    unlock_all: bool = False
    keys: dict[Remappable, tuple[str, ...]] = {}
    """Only the actions whose keys are not the usual ones."""

    @property
    def speed_factor(self) -> float:
        return SPEED_FACTORS[self.speed]

    def shows_intents(self, pack_default: bool) -> bool:
        return pack_default if self.intents == "auto" else self.intents == "on"


CHOICES: dict[str, tuple[Any, ...]] = {
    field.name: (False, True) if field.type is bool else get_args(field.type)
    for field in msgspec.structs.fields(Settings)
    if field.name not in ("latency_ms", "keys")
}
"""The values of each setting that has only a few."""


def is_assignable(key: str) -> bool:
    """May a player give this key to an action?"""
    return key not in FIXED_KEYS and key.isprintable() and bool(_KEY_NAME.fullmatch(key))


def settings_path() -> Path:
    return settings_folder() / "settings.toml"


def load_settings() -> tuple[Settings, list[str]]:
    """The saved settings, and a message for each mistake in the file. A mistake costs only its own value."""
    path = settings_path()
    try:
        text, _ = _read(path)
    except OSError as error:
        return Settings(), [f"{path} can't be read: {error.strerror}."]
    faults: list[str] = []
    settings = _convert(_parse(text, faults), faults) if text else Settings()
    return settings, [f"{path}: {fault}" for fault in faults]


def save_settings(settings: Settings) -> None:
    """Change only the values that differ, and leave the rest of the file as it is. Raises OSError."""
    import tomlkit

    path = settings_path()
    text, encoding = _read(path)
    saved, line_end = _convert(_parse(text, []), []), "\r\n" if "\r\n" in text else "\n"
    try:
        document = tomlkit.parse(text.replace("\r\n", "\n") or _first_file(saved))
    except (tomlkit.exceptions.TOMLKitError, RecursionError):
        spares = (path.with_suffix(f".old{number or ''}.toml") for number in count())
        write_atomically(next(spare for spare in spares if not spare.exists()), path.read_bytes())
        comments = [line for line in text.splitlines() if line.startswith("#") and line.isprintable()]
        document = tomlkit.parse(_first_file(saved, comments))
    for name in Settings.__struct_fields__:
        if name != "keys" and getattr(settings, name) != getattr(saved, name):
            document[_as_written(document, name)] = getattr(settings, name)
    if settings.keys != saved.keys:
        name = _as_written(document, "keys")
        if not isinstance(document.get(name), dict):
            document.pop(name, None)
            document[name] = {}
        _change_keys(cast("dict[str, object]", document[name]), saved, settings)
    write_atomically(path, document.as_string().replace("\n", line_end).encode(encoding, _errors(encoding)))


def _read(path: Path) -> tuple[str, str]:
    """The text, which is empty if there is no file, and the encoding that writes it back as it was."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except (FileNotFoundError, NotADirectoryError):
        data = b""
    if len(data) > MAX_BYTES:
        raise OSError(errno.EFBIG, f"it is larger than {MAX_BYTES // 1024} KB", str(path))
    marks = {codecs.BOM_UTF8: "utf-8-sig", codecs.BOM_UTF16_LE: "utf-16", codecs.BOM_UTF16_BE: "utf-16"}
    encoding = next((name for mark, name in marks.items() if data.startswith(mark)), "utf-8")
    return data.decode(encoding, _errors(encoding)), encoding


def _errors(encoding: str) -> str:
    """A comment typed in a legacy code page keeps its bytes."""
    return "replace" if encoding == "utf-16" else "surrogateescape"


def _first_file(settings: Settings, comments: Sequence[str] = ()) -> str:
    values = [
        f"{name} = {_toml(value)}".ljust(25) + f" # {_allowed(name)}"
        for name, value in msgspec.structs.asdict(settings).items()
        if name != "keys"
    ]
    lines = ["# TUI Battle's settings. Edit them here or in the game.", f"version = {VERSION}", "", *values]
    lines += [
        "",
        '# Other keys for an action, such as up = ["w"]. The arrows, Enter and Esc always work.',
        f"# Actions: {', '.join(REMAPPABLE)}",
        "[keys]",
        *(f"{action} = {_toml(keys)}" for action, keys in settings.keys.items()),
    ]
    return "\n".join([*(comment for comment in comments if comment not in lines), *lines, ""])


def _change_keys(table: dict[str, object], saved: Settings, settings: Settings) -> None:
    for action in REMAPPABLE:
        keys = settings.keys.get(action)
        if keys is None and action in saved.keys:
            del table[_as_written(table, action)]
        elif keys is not None and keys != saved.keys.get(action):
            table[_as_written(table, action)] = list(keys)


def _as_written(table: Iterable[str], name: str) -> str:
    """Letter case does not matter in the file, and the last of two spellings counts."""
    return next((written for written in reversed(list(table)) if written.lower() == name), name)


def _toml(value: object) -> str:
    import json

    return json.dumps(value, ensure_ascii=False)


def _allowed(name: str) -> str:
    return ", ".join(map(_toml, CHOICES[name])) if name in CHOICES else f"0 to {MAX_LATENCY_MS}"


def _parse(text: str, faults: list[str]) -> dict[str, Any]:
    import tomllib

    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError):
        pass
    # Each setting has a line to itself, so the other lines can still be read one by one.
    values: dict[str, Any] = {}
    table = values
    for number, line in enumerate(text.splitlines(), 1):
        try:
            entry = tomllib.loads(line)
        except (ValueError, RecursionError):
            faults.append(f'line {number} is not understood. Write it like speed = "fast".')
            continue
        if line.lstrip().startswith("["):
            table = values[next(iter(entry))] = {}
        else:
            faults += [f"line {number} sets {name!r} again." for name in entry if name in table]
            table.update(entry)
    return values


def _convert(table: dict[str, Any], faults: list[str]) -> Settings:
    values: dict[str, Any] = {}
    for written, value in table.items():
        name = written.lower()
        if name == "version":
            if value != VERSION:
                faults.append(f"this game writes version {VERSION}; it has kept the settings that it knows.")
        elif name == "keys":
            values[name] = _convert_keys(value, faults)
        elif name in Settings.__struct_fields__:
            try:
                # As text, so that 256 and "256", or "Fast" and "fast", mean the same.
                one = msgspec.convert({name: str(value).strip().lower()}, Settings, strict=False)
                values[name] = getattr(one, name)
            except msgspec.ValidationError:
                faults.append(f"{name} can't be {value!r:.40}. It can be {_allowed(name)}.")
        else:
            faults.append(f"there is no setting called {written!r:.40}.")
    return Settings(**values)


def _convert_keys(table: object, faults: list[str]) -> dict[Remappable, tuple[str, ...]]:
    if not isinstance(table, dict):
        faults.append("keys must be a table that starts with the line [keys].")
        return {}
    keys: dict[Remappable, tuple[str, ...]] = {}
    for written, value in table.items():
        action = written.lower()
        names = tuple(str(name).lower() for name in (value if isinstance(value, list) else [value]))
        if action not in REMAPPABLE:
            faults.append(f"[keys] has no action called {written!r:.40}. It has {', '.join(REMAPPABLE)}.")
        elif refused := [name for name in names if not is_assignable(name)]:
            reason = "always keeps its meaning" if refused[0] in FIXED_KEYS else "is not the name of a key"
            faults.append(f"[keys] {action}: {refused[0]!r:.40} {reason}.")
        else:
            keys[action] = names
    return keys
