"""Every built-in troop is fought with real dice, and no forecast may be contradicted."""

from collections import Counter
from functools import partial
from random import Random

import pytest

from tui_battle.battle.forecast import Press, forecast_move, forecast_round
from tui_battle.battle.manager import Battle
from tui_battle.battle.players import make_player
from tui_battle.battle.protocol import events
from tui_battle.battle.protocol.requests import Command, CommandRequest, TimingRequest
from tui_battle.battle.roster import make_setup
from tui_battle.database.loading import load

ROUNDS = 4
SPENDS_AN_ACTION = ("attack", "skill", "item", "guard")


class Result:
    """What a fork really does, up to the end of its turn."""

    def __init__(self, battle):
        self.fork = battle.fork(watcher=self.note)
        self.state, self.told, self.hp = self.fork.state, [], None

    def note(self, event):
        if self.hp is None:
            self.told.append(event)
            if isinstance(event, events.Planning | events.Decided):
                self.end()

    def end(self):
        self.hp = self.hp or {key: battler.hp for key, battler in self.state.battlers.items()}

    def moves(self):
        """Each, with the HP that it took from everyone whom it touched."""
        taken = Counter()
        for event in self.told:
            match event:
                case events.ActionStarted():
                    move, taken = event, Counter()
                case events.ActionEnded():
                    yield move, taken
                    taken = Counter()
                case events.Damaged(pool="hp"):
                    taken[event.target] += event.amount


def contradictions(battle, forecast, result):
    result.end()
    for key, span in forecast.hp.items():
        if not span.low <= result.hp[key] <= span.high:
            yield f"{key} ends on {result.hp[key]}, not {span}"
    made = list(result.moves())
    secret = {foe.key for foe in battle.view().troop if not foe.studied}
    for move in forecast.moves:
        same = [taken for real, taken in made if (real.user, real.skill, real.kind) == move_key(move)]
        if move.is_certain and not same:
            yield f"{move.user} did not use {move.skill.id}"
        if len(same) == 1 == sum(move_key(other) == move_key(move) for other in forecast.moves):
            for key, impact in move.impacts.items():
                cut_short = key in secret and events.Fell(key) in result.told
                if not (impact.damage.low <= same[0][key] <= impact.damage.high or cut_short):
                    yield f"{move.skill.id} took {same[0][key]} from {key}, not {impact.damage}"
                if impact.knocks_out and result.hp[key]:
                    yield f"{move.skill.id} did not knock {key} out"
    for real, taken in made if forecast.hp else ():
        foreseen = [move for move in forecast.moves if move_key(move) == (real.user, real.skill, real.kind)]
        if not foreseen or not all(any(key in move.impacts for move in foreseen) for key in +taken):
            yield f"{real.user} did with {real.skill.id} what was not foreseen"
    acted = list(dict.fromkeys(real.user for real, _ in made if real.kind == "chosen"))
    if forecast.order_is_certain and (
        [key for key in forecast.order if key in acted] != [key for key in acted if key in forecast.order]
    ):
        yield f"the order was {acted}, not {forecast.order}"
    if forecast.outcome and forecast.outcome != result.state.outcome:
        yield f"it was no {forecast.outcome}"


def move_key(move):
    return move.user, move.skill, move.kind


def any_order(battle, dice):
    commands = [each for each in battle.commands() if each.verb in SPENDS_AN_ACTION] or battle.commands()
    command = dice.choice(commands)
    return battle.aimed(Command(command.verb, command.key, dice.choice(battle.targets(command) or [""])))


def run_on(battle, press):
    battle.advance()
    while isinstance(battle.request, TimingRequest):
        battle.answer(press.grade(battle.request, battle.state.dice))
        battle.advance()


def faults_in(database, troop, seed, rounds=ROUNDS):
    """A random player fights. Its last order of each round is forecast, alone and with the round."""
    battle, dice = Battle(database, make_setup(database, troop, seed=seed)), Random(seed)
    bystander = make_player("random", seed)
    press = Press(attacks=dice.random() < 0.8, blocks=dice.random() < 0.5, is_automatic=dice.random() < 0.3)
    run_on(battle, press)
    while not battle.over and battle.state.round <= rounds:
        request = battle.request
        if not isinstance(request, CommandRequest):
            answer = bystander.decide(battle)
        elif not request.actor:
            answer = Command("fight")
        else:
            answer = any_order(battle, dice)
            result = Result(battle)
            result.fork.answer(answer)
            run_on(result.fork, press)
            if result.hp and answer.verb != "escape":
                yield from contradictions(
                    battle, forecast_round(battle, [(request.actor, answer)], press), result
                )
                if skill := battle.skill_for(answer):
                    move = request.actor, skill, answer.target
                    result = Result(battle)
                    result.fork.play_move(*move, partial(press.grade, dice=result.state.dice))
                    yield from contradictions(battle, forecast_move(battle, *move, press), result)
        battle.answer(answer)
        run_on(battle, press)


@pytest.mark.parametrize("tale", ["classic", "duo", "relay"])
def test_no_forecast_is_contradicted_by_what_happens(tale):
    database = load(tale)
    faults = [
        f"{troop}, seed {seed}: {fault}"
        for seed, troop in enumerate(database.troops)
        for fault in faults_in(database, troop, seed)
    ]

    assert faults == []
