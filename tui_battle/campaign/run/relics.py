"""What the party's relics and challenges do to a run."""

from math import prod

from tui_battle.battle.protocol.setup import Party
from tui_battle.database.model.records import Database, Equipment
from tui_battle.database.model.run_rules import RunRules


def relics_of(database: Database, party: Party) -> list[Equipment]:
    return [piece for key in party.bag if (piece := database.equipment.get(key)) and not piece.is_worn]


def rules_in_force(database: Database, party: Party) -> RunRules:
    rules = [piece.run for piece in relics_of(database, party) if piece.run]
    return RunRules(
        enemy_hp=prod(rule.enemy_hp for rule in rules),
        enemy_damage=prod(rule.enemy_damage for rule in rules),
        healing=prod(rule.healing for rule in rules),
        rest=prod(rule.rest for rule in rules),
        gold=prod(rule.gold for rule in rules),
        prices=prod(rule.prices for rule in rules),
        offers=sum(rule.offers for rule in rules),
        retries=sum(rule.retries for rule in rules),
        advantage=all(rule.advantage for rule in rules),
        training=all(rule.training for rule in rules),
    )
