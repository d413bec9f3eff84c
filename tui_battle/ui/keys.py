"""From the key that was pressed to what the player means by it."""

from collections.abc import Mapping
from typing import Literal, TypeAlias

from tui_battle.settings import REMAPPABLE, Remappable

Action: TypeAlias = Remappable | Literal["first", "last", "debug", "quit", "suspend"]

FIXED: dict[str, Action] = {
    "up": "up", "down": "down", "left": "left", "right": "right", "enter": "confirm", "escape": "cancel",
    "home": "first", "end": "last", "f9": "debug", "ctrl+c": "quit", "ctrl+q": "quit", "ctrl+z": "suspend",
}  # fmt: skip

USUAL: dict[Remappable, tuple[str, ...]] = {
    "up": ("k",),
    "down": ("j",),
    "left": ("h",),
    "right": ("l",),
    "confirm": ("space", "z"),
    "cancel": ("x", "backspace"),
    "inspect": ("i", "tab"),
    "repeat": ("r",),
    "pause": ("p",),
    "help": ("?", "f1"),
    "page_up": ("pageup", "["),
    "page_down": ("pagedown", "]"),
}

MEANINGS: dict[Remappable, str] = {
    "up": "Up", "down": "Down", "left": "Left", "right": "Right", "confirm": "Choose", "cancel": "Back",
    "inspect": "Inspect", "repeat": "Repeat round", "pause": "Pause", "help": "Help",
    "page_up": "Log back", "page_down": "Log forward",
}  # fmt: skip

_LABELS = {"escape": "Esc", "pageup": "PgUp", "pagedown": "PgDn"}
_MODIFIER_ENDINGS = ("_shift", "_control", "_alt", "_super", "_hyper", "_meta", "_lock")


def key_name(key: str, character: str | None) -> str:
    """Our name for one of Textual's key events: the same with Caps Lock on, and empty for a bare modifier."""
    if key.endswith(_MODIFIER_ENDINGS) or key == "<ignore>":
        return ""
    chord = "ctrl+" in key or "alt+" in key
    if character and character.isprintable() and character != " " and not chord:
        return character.lower()
    return key.lower()


def digit(key: str) -> int | None:
    """The number on a digit key."""
    return int(key) if len(key) == 1 and key in "0123456789" else None


def key_label(key: str) -> str:
    """A key as it is written on screen."""
    return _LABELS.get(key, key.title())


class KeyMap:
    """The usual keys, with the player's changes laid over them."""

    def __init__(self, changes: Mapping[Remappable, tuple[str, ...]]) -> None:
        taken = {key: action for action, keys in changes.items() for key in keys}
        usual = {key: action for action, keys in USUAL.items() if action not in changes for key in keys}
        self._actions: dict[str, Action] = dict(FIXED)
        for key, action in (*taken.items(), *usual.items()):
            self._actions.setdefault(key, action)

    def action(self, key: str) -> Action | None:
        return self._actions.get(key)

    def keys(self, action: Action) -> tuple[str, ...]:
        """Every key for an action, the fixed one first."""
        return tuple(key for key, meant in self._actions.items() if meant == action)

    def label(self, action: Action) -> str:
        """The one key to name in a hint; empty if the action has none."""
        return next(map(key_label, self.keys(action)), "")

    def labels(self, action: Action) -> str:
        return "  ".join(map(key_label, self.keys(action)))

    def chosen(self, action: Remappable) -> tuple[str, ...]:
        """An action's keys, without the fixed one."""
        return tuple(key for key in self.keys(action) if key not in FIXED)

    def rebound(self, action: Remappable, key: str) -> dict[Remappable, tuple[str, ...]]:
        """The changes that give this key to this action. An action left with no key gets the old ones."""
        chosen = {each: self.chosen(each) for each in REMAPPABLE}
        for other, keys in chosen.items():
            if other != action and key in keys:
                chosen[other] = tuple(kept for kept in keys if kept != key) or chosen[action]
        chosen[action] = (key,)
        return {each: keys for each, keys in chosen.items() if keys != USUAL[each]}
