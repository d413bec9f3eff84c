"""What is left behind when the game itself is at fault."""

import sys
import time

from tui_battle.files import reports_folder, write_atomically


def report_crash(details: str) -> str:
    """Write a report, and give the message that says where it is."""
    path = reports_folder() / time.strftime("crash-%Y%m%d-%H%M%S.txt")
    try:
        write_atomically(
            path, f"Python {sys.version} on {sys.platform}\n\n{details}".encode(errors="replace")
        )
    except OSError as error:
        return f"{details}\ntui-battle has crashed, and could not write {path}: {error.strerror}."
    from tui_battle.campaign.storage.writer import try_saving

    saved = "" if try_saving() else " A run in progress is saved."
    return f"tui-battle has crashed.{saved}\nThe report is in {path}"
