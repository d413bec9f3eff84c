"""Poise: hits on an enemy's weaknesses wear it down, and at none the enemy breaks and loses a move."""

from tui_battle.battle.effects.registry import handles
from tui_battle.battle.model.battler import Battler
from tui_battle.battle.model.foe import Foe
from tui_battle.battle.model.state import BattleState
from tui_battle.database.model import effects
from tui_battle.database.model.records import BROKEN, POISE


@handles(effects.Stagger)
def stagger(effect: effects.Stagger, a: Battler, b: Battler, battle: BattleState) -> None:
    lose_poise(b, effect.amount)


def lose_poise(foe: Battler, amount: int) -> None:
    battle = foe.battle
    held = foe.stacks.get(POISE, 0)
    if not (held and isinstance(foe, Foe)):
        return
    if held > amount:
        foe.stacks[POISE] = held - amount
        foe.refold()
        foe.settle()
        return
    foe.remove_state(POISE)
    foe.breaks += 1
    if broken := battle.database.states.get(BROKEN):
        # One who has moved already stays broken through the next turn, so that a break always costs a move.
        has_moved = not foe.actions and not battle.flow.is_turn_end()
        foe.add_state(broken.id, broken.turns + has_moved)


def regain_poise(foe: Foe) -> None:
    """Once it is over a break it has all its poise again, and a point more for each break."""
    if POISE not in foe.stacks and BROKEN not in foe.stacks:
        foe.add_state(POISE, stacks=foe.enemy.poise + foe.breaks)
