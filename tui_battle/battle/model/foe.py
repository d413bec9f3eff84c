"""An enemy in a battle."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from tui_battle.battle.model.battler import Battler
from tui_battle.battle.model.stats import NO_BUFFS, Build
from tui_battle.battle.protocol import events
from tui_battle.battle.protocol.revisions import Mend
from tui_battle.database.caching import per_database
from tui_battle.database.model.base import PARAMS
from tui_battle.database.model.records import ENEMY_ATTACK, POISE, Database, Enemy, EnemyAction, Equipment
from tui_battle.database.model.traits import Trigger

if TYPE_CHECKING:
    from tui_battle.battle.model.state import BattleState

LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"


class Foe(Battler):
    __slots__ = ("breaks", "enemy", "loot", "past_forms", "pays")

    def __init__(self, battle: BattleState, enemy: Enemy, number: int, hidden: bool = False) -> None:
        enemy = _under_its_rules(battle, enemy)
        super().__init__(
            battle,
            battle.troop,
            _build(battle.database, enemy, NO_BUFFS, battle.setup.enemy_hp, battle.relics_held(None)),
        )
        self.is_actor = False
        self.key = f"e{number}"
        battle.battlers[self.key] = self
        self.enemy = enemy
        self.kind = enemy.id
        self.name = enemy.name
        self.sprite = enemy.sprite
        self.level = enemy.level
        self.position = enemy.position
        self.hidden = hidden
        self.alive = not hidden
        self.pays = True
        self.past_forms: tuple[str, ...] = ()
        self.loot = ""
        """What it has stolen."""
        self.breaks = 0
        """How often it has been broken in its present form."""
        if enemy.states or enemy.poise:
            self._start_states()

    def _start_states(self) -> None:
        poise = self.enemy.poise if POISE in self.battle.database.states else 0
        for state_id in self.enemy.states + (POISE,) * poise:
            state = self.battle.database.states[state_id]
            self.stacks[state_id] = min(self.stacks.get(state_id, 0) + 1, state.stacks)
            self.state_turns[state_id] = state.turns
        self._states_changed()

    def rebuild(self) -> None:
        battle = self.battle
        self.build = _build(
            battle.database, self.enemy, self.growth, battle.setup.enemy_hp, battle.relics_held(None)
        )
        self.refold()

    def transform(self, enemy: Enemy) -> None:
        enemy, old_name = _under_its_rules(self.battle, enemy), self.name
        if self.kind not in self.past_forms:
            self.past_forms += (self.kind,)
        if enemy.name != self.enemy.name:
            self.name = enemy.name
        if enemy.position != self.enemy.position:
            self.position = enemy.position
        self.enemy, self.kind, self.sprite, self.level = enemy, enemy.id, enemy.sprite, enemy.level
        self.breaks = 0
        self.rebuild()
        letter_namesakes(self.battle.foes)
        self.battle.emit(events.Transformed(self.key, old_name))
        self.settle()

    def drop_loot(self) -> None:
        if self.loot:
            self.battle.stock(self.loot, 1)
            self.battle.note("dropped_loot", self.name, self.battle.database.items[self.loot].name)
            self.loot = ""

    def _after_fall(self, on_fall: Sequence[Trigger]) -> None:
        self.drop_loot()
        super()._after_fall(on_fall)


def letter_namesakes(foes: list[Foe]) -> None:
    """Tell enemies of one name apart, as Bat A and Bat B."""
    for foe in foes:
        plain = foe.enemy.name
        namesakes = [other for other in foes if other.enemy.name == plain]
        if foe.name == plain and len(namesakes) > 1:
            taken = {other.name for other in namesakes}
            foe.name = next((name for letter in LETTERS if (name := f"{plain} {letter}") not in taken), plain)


def _under_its_rules(battle: BattleState, enemy: Enemy) -> Enemy:
    lacks_mend = battle.lacks and Mend.ENEMIES_ATTACK_PLAINLY in battle.lacks
    if lacks_mend and [action.skill for action in enemy.actions] == [ENEMY_ATTACK]:
        return replace(enemy, actions=(EnemyAction(skill=battle.database.system.attack_skill),))
    return enemy


@per_database(maxsize=256)
def _build(
    database: Database, enemy: Enemy, growth: tuple[int, ...], hp_scale: float, relics: tuple[Equipment, ...]
) -> Build:
    base: list[float] = [enemy.stats.get(param, 0) + growth[index] for index, param in enumerate(PARAMS)]
    for relic in relics:
        base = [figure + relic.stats.get(param, 0) for figure, param in zip(base, PARAMS, strict=True)]
    base[0] *= hp_scale
    return Build(database, (enemy, *relics), tuple(base))
