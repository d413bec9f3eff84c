"""Every name that a formula may use. The checker, the compiler and the manual all read it from here."""

from difflib import get_close_matches

from tui_battle.database.formula.vocabulary import battlers, general, packs, stock
from tui_battle.database.formula.words import ITEM_KINDS, Kind, Word
from tui_battle.database.spelling import ours_for

SECTIONS = (*packs.SECTIONS, *battlers.SECTIONS, *general.SECTIONS, *stock.SECTIONS)
WORDS = tuple(word for section in SECTIONS for word in section.words)
FAMILIES = frozenset(word.name.partition(".")[0] for word in WORDS if "." in word.name)
"""Names such as `Math`, which mean nothing without a dot after them."""

_BY_USAGE = {(word.owner, word.name, word.usage): word for word in WORDS}
_OWNERS: dict[Kind | None, tuple[Kind, ...]] = {
    Kind.ANY: (Kind.BATTLER, Kind.SIDE, Kind.ENTRY, Kind.RESULT, Kind.LIST, Kind.NUMBER),
    **dict.fromkeys((*ITEM_KINDS, Kind.TEXT), (Kind.LIST,)),
}


def find(subject: Kind | None, name: str, usage: str) -> Word | None:
    """The word that a value of this kind answers to; with no kind, the one that stands alone."""
    found = (_BY_USAGE.get((owner, name, usage)) for owner in _OWNERS.get(subject, (subject,)))
    return next(filter(None, found), None)


def spelling(subject: Kind | None, name: str) -> str | None:
    """How a name that was used in the wrong way should be written."""
    if subject is None and name in FAMILIES:
        return next(word.signature for word in WORDS if word.name.startswith(name + "."))
    found = (find(subject, name, usage) for usage in ("", "(", "["))
    return next((word.signature for word in found if word), None)


def nearest(subject: Kind | None, name: str, local_names: list[str]) -> str | None:
    """The valid name most like an unknown one."""
    if subject is None and (figure := find(Kind.BATTLER, name, "")):
        return f"a.{figure.name}"
    if ours := next((ours for ours in ours_for(name) if find(subject, ours, "")), None):
        return ours
    owners = _OWNERS.get(subject, (subject,))
    names = [word.name for word in WORDS if word.owner in owners] + local_names
    if subject is None and "." not in name:
        names += sorted(FAMILIES)
    by_lower_case = {valid.lower(): valid for valid in names}
    return next(
        (by_lower_case[match] for match in get_close_matches(name[:40].lower(), by_lower_case, n=1)), None
    )
