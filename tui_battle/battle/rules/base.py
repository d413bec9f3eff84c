"""The steps that every rule set shares."""

from __future__ import annotations

from collections.abc import Callable
from operator import attrgetter
from typing import Self

from msgspec.structs import replace

from tui_battle.battle.actions.costs import pay, refusal
from tui_battle.battle.actions.perform import count_hits, perform
from tui_battle.battle.actions.reactions import react
from tui_battle.battle.effects import apply
from tui_battle.battle.formulas import holds
from tui_battle.battle.model.action import UNAIMED, Action, Move
from tui_battle.battle.model.battler import Battler
from tui_battle.battle.model.copying import shallow_copy
from tui_battle.battle.model.foe import Foe, letter_namesakes
from tui_battle.battle.model.hero import Hero
from tui_battle.battle.model.rule_set import RuleSet
from tui_battle.battle.model.state import BattleOverError, BattleState
from tui_battle.battle.protocol import events
from tui_battle.battle.protocol.requests import Asking, Cancel, TargetRequest, Timing, TimingRequest
from tui_battle.battle.protocol.setup import Member, Opening, Outcome, Party, Setup
from tui_battle.battle.protocol.timing import passed, widened
from tui_battle.battle.scripts import STEPS_AN_ACTION, ScriptRunner
from tui_battle.battle.targeting import AIMED_SCOPES, FOE_SCOPES, by_position, choices, find_targets
from tui_battle.battle.triggers import fire, fire_all, fire_at
from tui_battle.database.model.prompts import Block, Chain, Flourish, Mash, Prompt
from tui_battle.database.model.records import Database, Enemy, Page, Script, Skill, Troop
from tui_battle.database.model.tags import BattlerTag

MOST_TURNS = 500
"""A battle that nobody can end stops here, as a time-out."""
_NO_TROOP = Troop()
_KEY = attrgetter("key")


class Flow(RuleSet):
    """A state machine that owns turn order, menus, the test for defeat and the steps of damage.

    Whenever it asks for a command or a target, its position is in its attributes and not in a generator.
    """

    apply = staticmethod(apply)
    pay = staticmethod(pay)
    count_hits = staticmethod(count_hits)
    fire = staticmethod(fire)

    def __init__(self, battle: BattleState) -> None:
        self.battle = battle
        self.troop = battle.database.troops.get(battle.setup.troop, _NO_TROOP)
        self.scripts = ScriptRunner(battle, self.troop)

    def fork(self, battle: BattleState) -> Self:
        twin = shallow_copy(self)
        twin.battle, twin.scripts = battle, self.scripts.fork(battle)
        return twin

    @staticmethod
    def conditions_met(battler: Battler) -> tuple[str, ...]:
        return tuple(
            [when for when in battler.stats.conditions if holds(when)(battler, battler, battler.battle)]
        )

    # What a rule set may change

    def make_hero(self, member: Member) -> Hero:
        return Hero(self.battle, member)

    def on_enter_battle(self, battler: Battler) -> None:
        pass

    def prepare_move(self, move: Move, user: Battler) -> None:
        pass

    def test_end(self) -> None:
        """Raise `BattleOverError` if the battle is over, at a checkpoint."""

    def is_turn_end(self) -> bool:
        return self.battle.phase in ("turn_end", "end_turn")

    def usable(self, user: Battler, skill: Skill) -> bool:
        return not refusal(user, skill)

    def force(self, user: Battler, action: Action) -> None:
        self.battle.forced = (user, action)

    def perform_forced(self) -> Asking[None]:
        if self.battle.forced:
            (user, action), self.battle.forced = self.battle.forced, None
            yield from perform(user, action.skill, find_targets(user, action), "forced")
            yield from react(self.battle)

    def play_move(
        self,
        user: Battler,
        skill: Skill,
        target: Battler | None,
        press: Callable[[TimingRequest], Timing] | None = None,
    ) -> None:
        steps = self._play_out_of_turn(user, Action(skill, target.place if target else UNAIMED))
        try:
            request = next(steps, None)
            while type(request) is TimingRequest:
                request = steps.send(press(request) if press else passed(request.prompt))
        except StopIteration:
            pass

    def _play_out_of_turn(self, user: Battler, action: Action) -> Asking[None]:
        try:
            yield from perform(user, action.skill, find_targets(user, action))
            yield from self.checkpoint()
        except BattleOverError as over:
            self.decide(over.args[0])

    def within_reach(self, user: Battler, skill: Skill, found: list[Battler]) -> list[Battler]:
        return by_position(skill, found) if skill.target in FOE_SCOPES else found

    def passes_unaided(self, skill: Skill | None) -> bool:
        """The action command succeeds without being asked for."""
        return False

    def command(
        self, prompt: Prompt | Flourish, user: Battler, targets: list[Battler], skill: Skill | None
    ) -> Asking[Timing]:
        if self.passes_unaided(skill):
            return passed(prompt)
        presser = user if user.is_actor or not targets else targets[0]
        seed = self.battle.dice.below(2**31, "prompt")
        asked = widened(prompt, presser.stats.window_ms) if presser.stats.window_ms else prompt
        keys = tuple(map(_KEY, targets))
        harder_ms = self._harder_ms(prompt, user, presser) if skill else 0
        timing: Timing = yield TimingRequest(asked, seed, user.key, keys, skill, not user.is_actor, harder_ms)
        if timing.parry and (user.is_actor or not harder_ms):
            timing = replace(timing, parry=False)
        if type(prompt) is Mash and prompt.contest:
            return Timing("good" if self.battle.dice.happens(timing.fill, "escape") else "miss", timing.fill)
        return timing

    def _harder_ms(self, prompt: Prompt | Flourish, user: Battler, presser: Battler) -> int:
        """The window of a perfect move, or of a parry. A chain's harder press is its next."""
        rules = self.battle.database.system.timing
        if user.is_actor:
            return 0 if type(prompt) in (Chain, Flourish) else rules.perfect_ms
        parry = rules.parry
        if parry is None or not isinstance(prompt, Block):
            return 0
        return parry.window_ms if not parry.when or holds(parry.when)(presser, user, self.battle) else 0

    # Setting up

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
            if number < self.troop_room or not battle.dialect.reserves:
                battle.foes.append(Foe(battle, enemies[member.enemy], number, member.hidden))
            else:
                battle.reserves += (enemies[member.enemy],)
        battle.troop.line_up(list(battle.foes))
        if battle.reporting:
            letter_namesakes(battle.foes)
        if battle.dialect.triggers:
            self.settle_all()

    def bring_in(self, enemy: Enemy, pays: bool) -> bool:
        battle = self.battle
        place = next((foe.place for foe in battle.foes if foe.dead), len(battle.foes))
        if place >= self.troop_room:
            return False
        newcomer = Foe(battle, enemy, len(battle.foes) + len(battle.replaced))
        newcomer.pays = pays
        battle.replaced += tuple(battle.foes[place : place + 1])
        battle.foes[place : place + 1] = [newcomer]
        battle.troop.line_up(list(battle.foes))
        letter_namesakes(battle.foes)
        self.on_enter_battle(newcomer)
        newcomer.settle()
        battle.emit(events.Appeared(newcomer.key))
        fire_at("battle_start", newcomer, newcomer)
        return True

    def troop_is_beaten(self) -> bool:
        """Reserves fill emptied places first, and dependents fall when only they are left."""
        battle = self.battle
        if battle.dialect.reserves:
            while battle.reserves and self.bring_in(battle.reserves[0], pays=True):
                battle.reserves = battle.reserves[1:]
            for foe in battle.troop.alive:
                if BattlerTag.DEPENDENT not in foe.stats.tags:
                    return False
            for foe in battle.troop.alive:
                foe.add_state(battle.knockout)
        return not battle.troop.alive

    def settle_all(self) -> None:
        """Traits with a condition may depend on others, the turn or the formation."""
        for battler in self.battle.party.members + self.battle.troop.members:
            if not battler.settled:
                battler.settle()

    # Steps that every flow takes

    def checkpoint(self, script: Page | Script | None = None) -> Asking[None]:
        """Run whatever is forced or scripted, until nothing is left."""
        battle, scripts = self.battle, self.scripts
        while True:
            if battle.dialect.triggers:
                scripts.spend(STEPS_AN_ACTION)
            if script:
                yield from scripts.run(script)
            if battle.reactions:
                yield from react(battle)
            if battle.forced:
                yield from self.perform_forced()
            if battle.ending:
                raise BattleOverError(battle.ending)
            self.test_end()
            script = (
                scripts.take_due(self.is_turn_end()) if scripts.armed or battle.reserved_scripts else None
            )
            if script is None and not battle.forced:
                return

    def open_turn(self) -> None:
        """The last turn is over, and the next is about to be planned."""
        battle = self.battle
        if battle.turn >= (battle.setup.max_turns or MOST_TURNS):
            raise BattleOverError("timeout")
        battle.round = battle.turn + 1
        if battle.reporting:
            battle.emit(events.Planning(battle.round))

    def fire_battle_start(self, opening: Opening) -> None:
        battle = self.battle
        fire_all(battle, "battle_start")
        if opening != "normal":
            fire_all(battle, "ambush", battle.troop.alive if opening == "enemy" else battle.party.alive)

    def fire_turn_start(self) -> None:
        self.settle_all()
        fire_all(self.battle, "turn_start")

    def close_turn(self) -> None:
        battle = self.battle
        for pool_id, pool in battle.database.system.pools.items():
            if pool.per_turn:
                battle.gain_pool(pool_id, pool.per_turn)
        fire_all(battle, "turn_end")

    def choose_target(
        self, hero: Hero, skill: Skill, named: str, always: bool = False
    ) -> Asking[Action | None]:
        """Aim a skill, asking unless the command named a target. None if the player goes back."""
        if skill.target not in AIMED_SCOPES and not always:
            return Action(skill)
        found = choices(hero, skill)
        if not named:
            answer = yield TargetRequest(hero.key, tuple(map(_KEY, found or [hero])), skill)
            if isinstance(answer, Cancel):
                return None
            named = answer.key
        target = self.battle.battlers.get(named)
        return Action(skill, target.place) if target and target in found else Action(skill)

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
