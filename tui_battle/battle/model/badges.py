"""The party's budget for badges or medals."""

from tui_battle.battle.protocol.setup import Party
from tui_battle.database.model.records import Database


def total_points(database: Database, party: Party) -> int:
    upgrades = database.system.upgrades
    won = sum(upgrades[key].points * count for key, count in party.upgrades.items() if key in upgrades)
    return database.system.points + won


def used_points(database: Database, party: Party) -> int:
    return sum(database.equipment[key].points for member in party.members for key in member.badges)


def spare_points(database: Database, party: Party) -> int:
    return total_points(database, party) - used_points(database, party)
