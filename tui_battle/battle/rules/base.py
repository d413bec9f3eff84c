"""What a rule set must decide, and the services that all of them share."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from math import floor
from operator import attrgetter
from typing import ClassVar, Literal

from tui_battle.battle.actions.costs import refusal
from tui_battle.battle.actions.perform import perform
from tui_battle.battle.actions.targeting import (
    AIMED_SCOPES,
    FOE_SCOPES,
    by_position,
    candidates,
    find_targets,
)
from tui_battle.battle.effects import apply
from tui_battle.battle.formulas import holds
from tui_battle.battle.model.action import Action, Move
from tui_battle.battle.model.battler import Battler
from tui_battle.battle.model.compiled_skill import CompiledSkill
from tui_battle.battle.model.foe import Foe, letter_namesakes
from tui_battle.battle.model.hero import Hero
from tui_battle.battle.model.state import BattleOverError, BattleState
from tui_battle.battle.protocol import events
from tui_battle.battle.protocol.refusals import Refusal
from tui_battle.battle.protocol.requests import (
    Asking,
    Cancel,
    MenuOption,
    TargetRequest,
    Timing,
    TimingRequest,
)
from tui_battle.battle.protocol.setup import Member, Outcome, Party, Setup
from tui_battle.battle.protocol.timing import passed, widened
from tui_battle.battle.protocol.views import Affinity
from tui_battle.battle.scripts import STEPS_AN_ACTION, ScriptRunner
from tui_battle.database.model.effects import Revive
from tui_battle.database.model.prompts import Block, Mash, Prompt
from tui_battle.database.model.records import Database, Enemy, Page, Script, Skill, State, Troop
from tui_battle.database.model.traits import Moment, Trigger

MOST_TURNS = 500
"""A battle that nobody can end stops here, as a time-out."""
_DEEPEST_TRIGGER = 6
_MOST_TRIGGERS_AT_ONCE = 500
_NO_TROOP = Troop()
_KEY = attrgetter("key")


class Flow:
    """A state machine that owns turn order, menus, the test for defeat and the steps of damage."""

    layout: ClassVar[Literal["ranks", "line"]] = "ranks"
    room: ClassVar[int] = 4
    troop_room: ClassVar[int] = 8
    block: ClassVar[Block | None] = None
    """How any enemy attack can be blocked, if it can."""
    takes_orders: ClassVar[bool] = False
    counts_actions: ClassVar[bool] = False
    builds_tp: ClassVar[bool] = False
    favours_front: ClassVar[bool] = False
    longest_affliction: ClassVar[int] = 0
    """The most turns for which a foe can inflict a state; 0 for no limit."""
    hides_hp: ClassVar[bool] = False
    """An enemy's exact HP shows only once its kind has been studied."""

    def __init__(self, battle: BattleState) -> None:
        self.battle = battle
        self.troop = battle.database.troops.get(battle.setup.troop, _NO_TROOP)
        self.can_escape = battle.setup.can_escape and self.troop.can_escape
        self.game_over = False
        self._start_afresh()

    def _start_afresh(self) -> None:
        self.scripts = self.director = ScriptRunner(self.battle, self.troop)
        self.ending = ""
        """How a script has asked for the battle to end."""
        self.forced: tuple[Battler, Action] | None = None
        self.reactions: list[tuple[Battler, Action]] = []
        self.replaced: list[Foe] = []
        """Enemies whose places others have taken."""
        self.reserves: list[Enemy] = []
        self.trigger_depth = self._triggers_fired = 0
        self.firing: Trigger | None = None
        self._last_fired: dict[tuple[Battler, Trigger, int], int] = {}
        self.last_landed: dict[tuple[Battler, State], int] = {}
        """The round in which each state was last inflicted on each enemy."""

    # What each rule set decides

    def run(self) -> Asking[None]:
        raise NotImplementedError

    def menu(self, hero: Hero | None) -> list[MenuOption]:
        raise NotImplementedError

    def refusal(self, hero: Hero | None, verb: str, key: str) -> Refusal | None:
        """Why this command can't be given now, if there is a reason."""
        raise NotImplementedError

    @staticmethod
    def damage(compiled: CompiledSkill, user: Battler, target: Battler, critical: bool) -> int:
        """What one hit takes; negative if it restores."""
        raise NotImplementedError

    @staticmethod
    def affinity(compiled: CompiledSkill, user: Battler, target: Battler) -> Affinity:
        raise NotImplementedError

    def plan(self, foe: Foe) -> None:
        """Choose an enemy's actions for this turn."""
        raise NotImplementedError

    def cancel_turn(self) -> None:
        raise NotImplementedError

    # What a rule set may change

    def commands(self, hero: Hero | None) -> list[tuple[str, str]]:
        """The verb and key of each entry that the menu could have, allowed or not."""
        leaves = (leaf for entry in self.menu(hero) for leaf in entry.children or [entry])
        return [(leaf.verb, leaf.key) for leaf in leaves if leaf.children is None]

    def make_hero(self, member: Member) -> Hero:
        return Hero(self.battle, member)

    def on_enter_battle(self, battler: Battler) -> None:
        """Make ready someone who enters the battle."""

    def prepare_move(self, move: Move, user: Battler) -> None:
        """Add to a move what this rule set knows of it."""

    def test_end(self) -> None:
        """Raise `BattleOverError` if the battle is over, at a checkpoint."""

    def is_turn_end(self) -> bool:
        return self.battle.phase in ("turn_end", "end_turn")

    def usable(self, user: Battler, skill: Skill) -> bool:
        return not refusal(user, skill)

    def is_free(self, battler: Battler) -> bool:
        return battler.alive and battler.can_move

    def order(self) -> list[Battler]:
        """Who is still to act this turn, where there is a queue."""
        return []

    def force(self, user: Battler, action: Action) -> None:
        self.forced = (user, action)

    def perform_forced(self) -> Asking[None]:
        if self.forced:
            (user, action), self.forced = self.forced, None
            yield from perform(user, action.skill, find_targets(user, action), "forced")
            yield from self.react()

    def within_reach(self, user: Battler, skill: Skill, found: list[Battler]) -> list[Battler]:
        return by_position(skill, found) if skill.target in FOE_SCOPES else found

    def passes_unaided(self, skill: Skill | None) -> bool:
        """The action command succeeds without being asked for."""
        return False

    def command(
        self, prompt: Prompt, user: Battler, targets: list[Battler], skill: Skill | None
    ) -> Asking[Timing]:
        """Ask for an action command, or for the defence against an enemy's move."""
        if self.passes_unaided(skill):
            return passed(prompt)
        hands = user if user.is_actor or not targets else targets[0]
        seed = floor(self.battle.dice() * 2**31)
        asked = widened(prompt, hands.stats.window_ms) if hands.stats.window_ms else prompt
        keys = tuple(map(_KEY, targets))
        timing: Timing = yield TimingRequest(asked, seed, user.key, keys, skill, not user.is_actor)
        if isinstance(prompt, Mash) and prompt.contest:
            return Timing("good" if self.battle.dice() < timing.fill else "miss", timing.fill)
        return timing

    # Coming together

    @classmethod
    def camp(cls, database: Database, party: Party) -> BattleState:
        """The party between battles: a state with nobody to fight, where every roll is a middling one."""
        battle = BattleState(database, Setup(troop="", party=party, roll=0.5))
        battle.flow = cls(battle)
        battle.flow.set_up_party(party)
        return battle

    def set_up_party(self, party: Party) -> None:
        battle = self.battle
        for member in party.members:
            battle.actors[member.actor] = hero = self.make_hero(member)
            battle.members.append(hero)
        battle.line_up_party()
        for pool_id, pool in battle.database.system.pools.items():
            size = battle.pool_size(pool_id)
            battle.pools[pool_id] = min(
                battle.pools.get(pool_id, size if pool.start is None else pool.start), size
            )

    def set_up(self, party: Party) -> None:
        battle = self.battle
        self.set_up_party(party)
        enemies = battle.database.enemies
        for number, member in enumerate(self.troop.lineup()):
            if number < self.troop_room or not battle.tricks:
                battle.foes.append(Foe(battle, enemies[member.enemy], number, member.hidden))
            else:
                self.reserves.append(enemies[member.enemy])
        battle.troop.line_up(list(battle.foes))
        if battle.reporting:
            letter_namesakes(battle.foes)
        if battle.tricks:
            self.settle_all()

    def bring_in(self, enemy: Enemy, pays: bool) -> bool:
        """Put an enemy in an emptied place, or a new one. False if there is no room."""
        battle = self.battle
        place = next((foe.place for foe in battle.foes if foe.dead), len(battle.foes))
        if place >= self.troop_room:
            return False
        newcomer = Foe(battle, enemy, len(battle.foes) + len(self.replaced))
        newcomer.pays = pays
        self.replaced += battle.foes[place : place + 1]
        battle.foes[place : place + 1] = [newcomer]
        battle.troop.line_up(list(battle.foes))
        letter_namesakes(battle.foes)
        self.on_enter_battle(newcomer)
        newcomer.settle()
        battle.emit(events.Appeared(newcomer.key))
        self.fire_at("battle_start", newcomer, newcomer)
        return True

    def troop_is_beaten(self) -> bool:
        """Reserves fill emptied places first, and dependents fall when only they are left."""
        battle = self.battle
        if battle.tricks:
            while self.reserves and self.bring_in(self.reserves[0], pays=True):
                del self.reserves[0]
            for foe in battle.troop.alive:
                if "dependent" not in foe.stats.tags:
                    return False
            for foe in battle.troop.alive:
                foe.add_state(battle.knockout)
        return not battle.troop.alive

    def settle_all(self) -> None:
        """Traits with a condition may depend on others, the turn or the formation."""
        for battler in self.battle.party.members + self.battle.troop.members:
            if not battler.settled:
                battler.settle()

    # Triggers, reactions and projectiles

    def fire_at(self, moment: Moment, owner: Battler, other: Battler) -> None:
        if triggers := owner.stats.triggers.get(moment):
            self.fire(triggers, owner, other)

    def fire_all(self, moment: Moment, owners: Iterable[Battler] | None = None) -> None:
        for owner in self.battle.party.members + self.battle.troop.members if owners is None else owners:
            if triggers := owner.stats.triggers.get(moment):
                self.fire(triggers, owner, owner)

    def fire(self, triggers: Sequence[Trigger], owner: Battler, other: Battler) -> None:
        """Triggers may set each other off, but only so deep and so often."""
        battle = self.battle
        if not self.trigger_depth:
            self._triggers_fired = 0
        elif self.trigger_depth >= _DEEPEST_TRIGGER or self._triggers_fired > _MOST_TRIGGERS_AT_ONCE:
            return
        for at, trigger in enumerate(triggers):
            if trigger.when and not holds(trigger.when)(owner, other, battle):
                continue
            if self._is_due(trigger, owner, triggers[:at].count(trigger) if trigger.once_per else 0):
                self.trigger_depth += 1
                self._triggers_fired += 1
                outer, self.firing = self.firing, trigger
                for effect in trigger.effects:
                    apply(effect, owner, other, battle)
                self.firing = outer
                self.trigger_depth -= 1

    def _is_due(self, trigger: Trigger, owner: Battler, copy: int) -> bool:
        """Each copy of a medal has its own `once_per`, and a second revival is kept for the next fall."""
        battle = self.battle
        if trigger.on == "fallen":
            if copy and owner.alive:
                return False
        elif not owner.alive:
            raises = trigger.on == "turn_end" and any(isinstance(e, Revive) for e in trigger.effects)
            if not (owner.dead and raises):
                return False
        if not trigger.once_per:
            return trigger.chance >= 1 or battle.dice() < trigger.chance
        stamp = {"action": battle.action_count, "turn": battle.round, "battle": 0}[trigger.once_per]
        if self._last_fired.get((owner, trigger, copy)) == stamp:
            return False
        if trigger.chance < 1 and battle.dice() >= trigger.chance:
            return False
        self._last_fired[owner, trigger, copy] = stamp
        return True

    def react(self) -> Asking[None]:
        while self.reactions:
            user, action = self.reactions.pop(0)
            able = user.alive and "no_reactions" not in user.stats.tags and not refusal(user, action.skill)
            if able and user.side.other.alive:
                yield from perform(user, action.skill, find_targets(user, action), "reaction")

    def land_projectiles(self) -> Asking[None]:
        battle = self.battle
        for projectile in battle.projectiles[::-1]:
            projectile.turns -= 1
            if projectile.turns <= 0:
                battle.projectiles.remove(projectile)
                there = [target for target in projectile.side.alive if target.place == projectile.place]
                yield from perform(projectile.owner, projectile.skill, there, "projectile")
        self.reactions.clear()

    # Steps that every flow takes

    def checkpoint(self, script: Page | Script | None = None) -> Asking[None]:
        """Run whatever is forced or scripted, until nothing is left."""
        while True:
            scripts = self.scripts
            if self.battle.tricks:
                scripts.spend(STEPS_AN_ACTION)
            if script:
                yield from self.scripts.run(script)
            if self.reactions:
                yield from self.react()
            if self.forced:
                yield from self.perform_forced()
            if self.ending:
                raise BattleOverError(self.ending)
            self.test_end()
            script = scripts.take_due(self.is_turn_end()) if scripts.armed or scripts.reserved else None
            if script is None and not self.forced:
                return

    def open_turn(self) -> None:
        """The last turn is over, and the next is about to be planned."""
        battle = self.battle
        if battle.turn >= (battle.setup.max_turns or MOST_TURNS):
            raise BattleOverError("timeout")
        battle.round = battle.turn + 1
        if battle.reporting:
            battle.emit(events.Planning(battle.round))

    def fire_turn_start(self) -> None:
        self.settle_all()
        self.fire_all("turn_start")

    def close_turn(self) -> None:
        battle = self.battle
        for pool_id, pool in battle.database.system.pools.items():
            if pool.per_turn:
                battle.gain_pool(pool_id, pool.per_turn)
        self.fire_all("turn_end")

    def choose_target(
        self, hero: Hero, skill: Skill, named: str, always: bool = False
    ) -> Asking[Action | None]:
        """Aim a skill, asking unless the command named a target. None if the player goes back."""
        if skill.target not in AIMED_SCOPES and not always:
            return Action(skill)
        found = candidates(hero, skill)
        if not named:
            answer = yield TargetRequest(hero.key, tuple(map(_KEY, found or [hero])), skill)
            if isinstance(answer, Cancel):
                return None
            named = answer.key
        return next((Action(skill, target.place) for target in found if target.key == named), Action(skill))

    def decide(self, ending: str) -> Outcome:
        """Settle the outcome that an ending stands for, and drop what lasts only for a battle."""
        battle = self.battle
        battle.move = battle.idle
        battle.decide(_OUTCOMES[ending])
        outcome = battle.outcome
        assert outcome is not None
        self.game_over = outcome == "defeat" and (ending == "game_over" or not self.troop.can_lose)
        return outcome

    def on_leave_battle(self, revive: bool) -> None:
        """Quietly, since nobody needs telling that each state has gone."""
        battle = self.battle
        reporting, battle.reporting = battle.reporting, False
        for hero in battle.members:
            hero.on_leave_battle()
            if revive and hero.knocked_out:
                hero.remove_state(battle.knockout)
        battle.reporting = reporting

    def finish(self, outcome: Outcome) -> None:
        if self.battle.reporting:
            self.battle.emit(events.BattleEnded(outcome, self.game_over))


_OUTCOMES: dict[str, Outcome] = {
    "victory": "victory", "training": "victory", "defeat": "defeat", "game_over": "defeat",
    "escape": "escape", "abort": "abort", "demo": "abort", "timeout": "timeout",
}  # fmt: skip
