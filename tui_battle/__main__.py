"""Lets `python -m tui_battle` stand for `tui-battle`."""

from tui_battle.cli import main

if __name__ == "__main__":
    main()
