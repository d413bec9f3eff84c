"""The relay rule set: Bug Fables' flow. Three fighters act in any order, and pass actions to each other."""

from math import floor

from tui_battle.battle.actions import menus, rewards
from tui_battle.battle.actions.reactions import land_projectiles
from tui_battle.battle.model.action import Action, Move
from tui_battle.battle.model.battler import MOST_ACTIONS, Battler
from tui_battle.battle.model.hero import Hero
from tui_battle.battle.model.state import BattleOverError, BattleState
from tui_battle.battle.model.stats import NO_SKILL
from tui_battle.battle.protocol import events
from tui_battle.battle.protocol.refusals import NOT_OFFERED, Refusal
from tui_battle.battle.protocol.requests import (
    Asking,
    ChoiceRequest,
    Command,
    CommandRequest,
    MenuOption,
)
from tui_battle.battle.protocol.setup import Party
from tui_battle.battle.protocol.verbs import Verb
from tui_battle.battle.rules.flat import FlatFlow
from tui_battle.battle.rules.relay import damage
from tui_battle.battle.rules.relay import menus as relay_menus
from tui_battle.battle.scripts import ScriptRunner
from tui_battle.battle.targeting import FOE_SCOPES, by_position
from tui_battle.battle.triggers import fire_all, fire_at
from tui_battle.database.model.effects import Screen
from tui_battle.database.model.prompts import Block, Sequence
from tui_battle.database.model.records import Skill
from tui_battle.database.model.tags import BattlerTag, MoveTag

_FRONT_WEIGHT = 3
_MOST_TURNS_STUCK = 5
_COINS_ON_FAILING = 10
_REVEAL, _AMBUSH_PAUSE, _FIRST_STRIKE_PAUSE = (
    events.ScreenChanged(Screen(kind="wait", seconds=seconds)) for seconds in (0.2, 0.5, 0.15)
)


class Relay(FlatFlow):
    """Phases: start, advantage or enemy_first_strike; player_phase, enemy_phase and turn_end, in a loop;
    then victory or defeat, and end_battle.
    """

    room = 3
    favours_front = True
    hides_hp = True
    block = Block(lead_ms=900, window_ms=317, perfect_ms=100, lockout_ms=600)
    damage = staticmethod(damage.damage)

    def __init__(self, battle: BattleState) -> None:
        super().__init__(battle)
        battle.party.front_weight = _FRONT_WEIGHT
        self.saved_start: Party = battle.setup.party
        self.relayed: frozenset[str] = frozenset()
        self.rested: frozenset[str] = frozenset()
        self.turns_stuck = 0
        self.chooser = ""
        """The hero whose menu is open."""
        self.aiming: Command | None = None
        """The command whose target is being picked."""

    def run(self) -> Asking[None]:
        battle = self.battle
        while True:
            try:
                if battle.phase != "player_phase":  # a fork starts in the player's phase
                    yield from self._start()
                    yield from self._open_player_phase()
                while True:
                    yield from self._player_phase()
                    yield from self._enemy_phase()
                    yield from self._turn_end()
                    yield from self._open_player_phase()
            except BattleOverError as over:
                ending = over.args[0]
            if ending == "defeat":
                battle.enter("defeat")
            if ending != "defeat" or not (yield from self._offer_retry()):
                break
        outcome = self.decide(ending)
        self.on_leave_battle(revive=not self.game_over)
        if ending == "victory":
            battle.enter("victory")
            yield from self._pay_victory()
        battle.enter("end_battle")
        self.finish(outcome)

    def test_end(self) -> None:
        """The party's defeat is tested first, and the swallowed count as fallen."""
        party = self.battle.party
        for member in party.alive:
            if BattlerTag.SWALLOWED not in member.stats.tags:
                break
        else:
            raise BattleOverError("defeat" if party.members else "escape")
        if self.troop_is_beaten():
            raise BattleOverError("victory")

    # The start

    def _start(self) -> Asking[None]:
        battle = self.battle
        battle.enter("start")
        for battler in battle.party.members + battle.troop.members:
            self.refill(battler)
        opening = self.announce()
        battle.emit(_REVEAL)
        if opening in ("party", "partner") and battle.party.alive:
            self._take_advantage()
        battle.note("switch_hint")
        if opening == "enemy":
            yield from self._suffer_first_strike()
        for hero in battle.heroes:
            self.age_states(hero, ())
            if hero.alive and BattlerTag.RANDOM_START in hero.stats.tags:
                relay_menus.random_start(hero)
        fire_all(battle, "battle_start")
        yield from self.checkpoint()

    def _take_advantage(self) -> None:
        battle = self.battle
        battle.enter("advantage")
        lead = battle.party.alive[0]
        lead.budget += 1
        battle.note("extra_action", lead.name)
        if any("ambush" in hero.stats.triggers for hero in battle.party.alive):
            battle.emit(_AMBUSH_PAUSE)
            fire_all(battle, "ambush", battle.party.alive)
            battle.emit(_AMBUSH_PAUSE)

    def _suffer_first_strike(self) -> Asking[None]:
        battle = self.battle
        battle.enter("enemy_first_strike")
        battle.emit(_FIRST_STRIKE_PAUSE)
        fire_all(battle, "ambush", battle.troop.alive)
        strikers = [foe for foe in battle.foes if self.is_free(foe)]
        for foe in strikers if battle.setup.hard else strikers[:1]:
            if battle.party.alive and self.is_free(foe):
                yield from self.strike_first(foe)
        yield from self._tick()
        self.test_end()
        for foe in battle.foes:
            self.refill(foe)  # the original leaves each with one action, whatever its moves

    def _offer_retry(self) -> Asking[bool]:
        """On a retry everything but the dice is as it was at the start."""
        battle = self.battle
        if not battle.setup.can_retry or self.troop.can_lose:
            return False
        options = tuple(MenuOption(verb) for verb in (Verb.RETRY, Verb.REFIT, Verb.GIVE_UP))
        battle.timer_running = False
        verb = options[(yield ChoiceRequest("retry", options)).value].verb
        if verb == Verb.GIVE_UP:
            return False
        if verb == Verb.REFIT:
            self.saved_start = yield from relay_menus.refit(self, self.saved_start)
        reporting, battle.reporting = battle.reporting, False
        battle.reset(self.saved_start)
        self.scripts = ScriptRunner(battle, self.troop)
        self.set_up(self.saved_start)
        battle.reporting, self.turns_stuck = reporting, 0
        return True

    # The player's phase

    def _open_player_phase(self) -> Asking[None]:
        self.start_turn()
        self.battle.enter("player_phase")
        self.relayed = self.rested = frozenset()
        self.chooser, self.aiming = "", None
        self.turns_stuck += 1
        yield from self.checkpoint()

    def _player_phase(self) -> Asking[None]:
        battle = self.battle
        while free := [member for member in battle.heroes if member.budget and self.is_free(member)]:
            self.turns_stuck = 0
            hero = _named(free, self.chooser) or free[0]
            self.chooser = hero.key
            command: Command = self.aiming or (yield CommandRequest(hero.key))
            if command.verb == Verb.SWITCH:
                self.chooser = (_named(free, command.key) or free[(free.index(hero) + 1) % len(free)]).key
            elif command.verb in (Verb.ROTATE, Verb.SWAP):
                self._change_formation(hero, command)
                self.chooser = ""
            elif (yield from self._carry_out(hero, command)):
                self.chooser = ""
                for member in battle.party.members:
                    if member.knocked_out:
                        member.budget = 1  # for one who is revived in this phase
                yield from self.checkpoint()
        if finishers := [member for member in battle.party.alive if "go_ended" in member.stats.triggers]:
            fire_all(battle, "go_ended", finishers)
            yield from self.checkpoint()

    def _carry_out(self, hero: Hero, command: Command) -> Asking[bool]:
        """False if the player went back."""
        battle = self.battle
        match command.verb:
            case Verb.RELAY:
                self._relay(hero, battle.battlers[command.key])
            case Verb.PASS:
                hero.budget -= 1
                self.rest(hero, refreshed=hero.key not in self.rested)
                self.rested |= {hero.key}
            case Verb.ESCAPE:
                yield from self._flee(hero)
            case verb:
                skill = menus.skill_for(hero, verb, command.key) or NO_SKILL
                self.aiming = command
                action = yield from self.choose_target(hero, skill, command.target)
                self.aiming = None
                if action is None:
                    return False
                yield from self._use(hero, action, verb)
        return True

    def _change_formation(self, hero: Hero, command: Command) -> None:
        party = self.battle.party
        front, order = party.alive[0], list(party.members)
        if command.verb == Verb.ROTATE:
            order = order[front.place + 1 :] + order[: front.place + 1]
        else:
            other = self.battle.battlers[command.key]
            order[hero.place], order[other.place] = other, hero
        party.line_up(order)
        self.settle_all()
        if party.alive and party.alive[0] is not front:
            self.battle.note("new_front", party.alive[0].name)

    def _relay(self, giver: Hero, receiver: Battler) -> None:
        self.relayed |= {giver.key}
        giver.budget -= 1
        receiver.budget = max(receiver.budget, 0) + 1
        self.battle.note("relayed", giver.name, receiver.name)
        fire_at("relay", giver, receiver)

    def _use(self, hero: Hero, action: Action, verb: str) -> Asking[None]:
        battle = self.battle
        team = [hero]
        if action.skill.team:
            team += [battle.actors[key] for key in action.skill.team if key != hero.kind]
        if verb != Verb.SPY or not battle.party.has(BattlerTag.FREE_SPY):
            for member in team:
                member.budget -= 1
        yield from self.act(hero, action)
        if verb in (Verb.ATTACK, Verb.SKILL):
            for member in team:
                if member.alive:
                    member.tired += 2 if battle.turn == 1 and BattlerTag.OVEREAGER in member.stats.tags else 1
                if not member.settled:
                    member.settle()

    def _flee(self, hero: Hero) -> Asking[None]:
        battle = self.battle
        keys = Sequence(length=3 if battle.party.has(BattlerTag.QUICK_FLEE) else 6)
        timing = yield from self.command(keys, hero, [], None)
        battle.emit(events.EscapeTried(timing.success))
        if coins := min(keys.length + (0 if timing.success else _COINS_ON_FAILING), battle.gold):
            battle.gain_gold(-coins)
            battle.note("dropped_gold", coins)
        if timing.success:
            raise BattleOverError("escape")
        for member in battle.heroes:
            member.budget = 0

    def cancel_turn(self) -> None:
        for battler in self.battle.party.members + self.battle.troop.members:
            battler.budget, battler.actions = 0, []

    # The enemies' phase, and the end of the turn

    def _enemy_phase(self) -> Asking[None]:
        battle = self.battle
        battle.enter("enemy_phase")
        for foe in list(battle.foes):
            for _ in range(MOST_ACTIONS):
                if not (foe.budget and self.is_free(foe)):
                    break
                yield from self.enemy_acts(foe)
                foe.tired += foe.alive and not battle.setup.hard and BattlerTag.TIRELESS not in foe.stats.tags
                yield from self.checkpoint()

    def _tick(self) -> Asking[None]:
        battle = self.battle
        if battle.projectiles:
            yield from land_projectiles(battle)
        for battler in battle.party.alive + battle.troop.alive:
            if "tick" in battler.stats.triggers:
                fire_at("tick", battler, battler)
            self.age(battler, battler.states)

    def _turn_end(self) -> Asking[None]:
        battle = self.battle
        battle.enter("turn_end")
        yield from self._tick()
        for battler in battle.party.members + battle.troop.members:
            self.refill(battler)
            battler.actions = []
        self.close_turn()
        if self.turns_stuck >= _MOST_TURNS_STUCK:
            for hero in battle.party.alive:
                if not hero.can_move:
                    battle.note("unstuck", hero.name)
                    hero.remove_states(state for state in hero.states if state.restriction == "cannot_move")
        yield from self.checkpoint()

    def _pay_victory(self) -> Asking[None]:
        battle = self.battle
        foes, rank = rewards.beaten(battle), rewards.party_level(battle)
        needed = exp_for_next(rank)
        exp = sum(max(1, floor(foe.enemy.exp - 2.5 * (rank - 1))) - 1 for foe in foes)
        exp = min(max(exp, 1), needed) * battle.setup.pays
        rewards.pay_rewards(
            battle, foes, exp, sum(battle.dice.below(foe.enemy.gold + 1, "loot") for foe in foes)
        )
        yield from rewards.advance_party(battle, exp, needed)

    # Where relay differs in what is shared

    def menu(self, hero: Hero | None) -> list[MenuOption]:
        return relay_menus.menu(hero) if hero else []

    def commands(self, hero: Hero | None) -> list[tuple[str, str]]:
        return relay_menus.commands(hero) if hero else []

    def refusal(self, hero: Hero | None, verb: str, key: str) -> Refusal | None:
        return relay_menus.refusal(self, hero, verb, key) if hero else NOT_OFFERED

    def prepare_move(self, move: Move, user: Battler) -> None:
        if move.helpers:
            outer, self.battle.move = self.battle.move, move
            move.team_power = damage.team_power((user, *move.helpers))
            self.battle.move = outer

    def within_reach(self, user: Battler, skill: Skill, found: list[Battler]) -> list[Battler]:
        if not user.is_actor or MoveTag.SPY in skill.tags:
            passed_over = BattlerTag.UNSPYABLE if user.is_actor else BattlerTag.SWALLOWED
            for target in found:
                if passed_over in target.stats.tags:
                    found = [other for other in found if other is not target]
        return by_position(skill, found) if skill.target in FOE_SCOPES else found

    def passes_unaided(self, skill: Skill | None) -> bool:
        return skill is not None and MoveTag.SPY in skill.tags and self.battle.party.has(BattlerTag.FREE_SPY)


def _named(heroes: list[Hero], key: str) -> Hero | None:
    for hero in heroes:
        if hero.key == key:
            return hero
    return None


def exp_for_next(rank: int) -> int:
    """Rank 2 takes 100, and each later one a little more than the last."""
    return 100 + sum(1 + (later >= 15) + (later >= 24) for later in range(3, rank + 2))
