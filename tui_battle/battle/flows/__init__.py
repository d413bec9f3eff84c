"""The rule sets. A new one is a module with a `Flow`, named here."""

from tui_battle.battle.flows.base import Flow
from tui_battle.battle.flows.classic import Classic
from tui_battle.battle.flows.duo import Duo
from tui_battle.battle.flows.relay import Relay

FLOWS: dict[str, type[Flow]] = {"classic": Classic, "duo": Duo, "relay": Relay}
