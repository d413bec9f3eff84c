"""Words for a command that the user is told to type."""

import re
import shlex
import sys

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
