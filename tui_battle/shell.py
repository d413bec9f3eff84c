"""Words for a command that the user is told to type."""

import re
import shlex
import sys
from collections.abc import Mapping

CAN_FOLD = sys.platform != "win32"
"""A backslash carries a command on to the next line. cmd.exe and PowerShell have no such sign in common."""

_PLAIN_ON_WINDOWS = re.compile(r"[\w.:/\\=+-]+")
_EXPANDED_ON_WINDOWS = re.compile(r'[$`%!"“”„]|\\$')


def quoted(word: str, platform: str = sys.platform) -> str:
    """As one argument that the shell leaves alone."""
    if platform != "win32":
        return shlex.quote(word)
    if _PLAIN_ON_WINDOWS.fullmatch(word):
        return word
    if not _EXPANDED_ON_WINDOWS.search(word):
        return f'"{word}"'  # cmd.exe and PowerShell read this alike
    return "'" + re.sub("['‘’‚‛]", r"\g<0>\g<0>", word) + "'"  # only PowerShell can quote these


def command_pieces(verb: str, pack: str, options: Mapping[str, object]) -> list[str]:
    """One of our commands, in pieces to join with spaces. None and False leave an option out."""
    pieces = [f"tui-battle {verb}", quoted(f"./{pack}" if pack.startswith("-") else pack)]
    for name, value in options.items():
        if value is not None and value is not False:
            pieces.append(f"--{name.replace('_', '-')}" + ("" if value is True else f" {quoted(str(value))}"))
    return pieces
