"""Moves that nobody chose: reactions that triggers have queued, and projectiles that come down."""

from tui_battle.battle.actions.costs import refusal
from tui_battle.battle.actions.perform import perform
from tui_battle.battle.model.state import BattleState
from tui_battle.battle.protocol.requests import Asking
from tui_battle.battle.targeting import find_targets
from tui_battle.database.model.tags import BattlerTag


def react(battle: BattleState) -> Asking[None]:
    while battle.reactions:
        user, action = battle.reactions.pop(0)
        able = (
            user.alive and BattlerTag.NO_REACTIONS not in user.stats.tags and not refusal(user, action.skill)
        )
        if able and user.side.other.alive:
            yield from perform(user, action.skill, find_targets(user, action), "reaction")


def land_projectiles(battle: BattleState) -> Asking[None]:
    for projectile in battle.projectiles[::-1]:
        projectile.turns -= 1
        if projectile.turns <= 0:
            battle.projectiles.remove(projectile)
            there = [target for target in projectile.side.alive if target.place == projectile.place]
            yield from perform(projectile.owner, projectile.skill, there, "projectile")
    battle.reactions.clear()
