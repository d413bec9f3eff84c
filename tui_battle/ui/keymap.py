"""From the key that was pressed to what the player means by it."""

from collections.abc import Mapping
from typing import Literal, TypeAlias

from textual import events
from textual.binding import Binding

from tui_battle.settings import REMAPPABLE, Remappable

Action: TypeAlias = Remappable | Literal["first", "last", "debug", "quit", "suspend"]
"""The id of a binding."""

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
    "parry": ("c", "v"),
    "inspect": ("i", "tab"),
    "repeat": ("r",),
    "pause": ("p",),
    "help": ("?", "f1"),
    "mute": ("m",),
    "page_up": ("pageup", "["),
    "page_down": ("pagedown", "]"),
}

MEANINGS: dict[Remappable, str] = {
    "up": "Up", "down": "Down", "left": "Left", "right": "Right", "confirm": "Choose", "cancel": "Back",
    "parry": "Parry", "inspect": "Inspect", "repeat": "Repeat round", "pause": "Pause", "help": "Help",
    "mute": "Mute", "page_up": "Log back", "page_down": "Log forward",
}  # fmt: skip

UNBOUND = "unbound"
"""No key has this name. Textual would take an empty list of keys to mean the binding's own."""

NUMBER_KEYS = tuple(Binding(str(digit), f"pick_number({digit})", show=False) for digit in range(1, 10))

_LABELS = {"escape": "Esc", "pageup": "PgUp", "pagedown": "PgDn"}
_MODIFIER_ENDINGS = ("_shift", "_control", "_alt", "_super", "_hyper", "_meta", "_lock")
_QWERTY = "qwertyuiopasdfghjklzxcvbnm"
_LAYOUTS = (
    "йцукенгшщзфывапролдячсмить",  # Russian
    "йцукенгшщзфівапролдячсмить",  # Ukrainian
    " ςερτυθιοπασδφγηξκλζχψωβνμ",  # Greek
    "  קראטוןםפשדגכעיחלךזסבהנמצ",  # Hebrew
    "ضصثقفغعهخحشسيبلاتنمئءؤر ىة",  # Arabic
)
_LATIN_KEYS = {
    letter: latin
    for layout in _LAYOUTS
    for letter, latin in zip(layout, _QWERTY, strict=True)
    if letter != " "
}


def bind(name: Action, action: str, description: str = "", *, priority: bool = False) -> Binding:
    """A binding for whichever keys the player has for `name`. With a description, the hint bar shows it."""
    return Binding(
        _USUAL_KEYS.keys(name)[0], action, description, bool(description), priority=priority, id=name
    )


def bind_paging(description: str = "") -> tuple[Binding, Binding]:
    """The page keys scroll a screen's text, even while a menu has the focus."""
    return (
        bind("page_up", "scroll_text(-1)", priority=True),
        bind("page_down", "scroll_text(1)", description, priority=True),
    )


def key_name(event: events.Key) -> str:
    """A key as the settings name it: the same with Caps Lock on, and empty for a bare modifier."""
    key, character = event.key, event.character
    if key.endswith(_MODIFIER_ENDINGS) or key == "<ignore>":
        return ""
    chord = "ctrl+" in key or "alt+" in key
    if character and character.isprintable() and character != " " and not chord and len(key) > 1:
        return character.lower()
    return key.lower()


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

    def for_textual(self) -> dict[str, str]:
        """For `App.set_keymap`."""
        return {
            action: ",".join("comma" if key == "," else key for key in self.keys(action)) or UNBOUND
            for action in REMAPPABLE
        }

    def normalised(self, event: events.Key) -> events.Key:
        """In lower case and, for a letter of another alphabet, as the Latin key in its place.

        The character is kept, so a text field gets what was typed.
        """
        *modifiers, key = event.key.lower().split("+")
        if event.key.lower() not in self._actions:
            key = _LATIN_KEYS.get(key, key)
        normal = events.Key("+".join([*modifiers, key]), event.character)
        normal.time = event.time
        return normal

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


_USUAL_KEYS = KeyMap({})
