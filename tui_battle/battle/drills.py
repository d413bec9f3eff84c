"""A lesson's drill: one move, played until the player passes it."""

from msgspec.structs import replace

from tui_battle.battle.model.action import Action
from tui_battle.battle.model.battler import Battler
from tui_battle.battle.model.state import BattleState
from tui_battle.battle.protocol import events
from tui_battle.battle.protocol.requests import Asking, ChoiceRequest, MenuOption, Timing, TimingRequest
from tui_battle.battle.protocol.timing import has_higher_grade
from tui_battle.battle.protocol.verbs import Verb
from tui_battle.database.model.effects import Screen
from tui_battle.database.model.prompts import Chain, Flourish
from tui_battle.database.model.records import Skill
from tui_battle.database.model.steps import Drill

MOST_TRIES = 50
_GET_READY = events.ScreenChanged(Screen(kind="wait", seconds=0.7))
_AGAIN_OR_SKIP = ChoiceRequest(
    "drill", (MenuOption(Verb.CHOICE, name="Try again"), MenuOption(Verb.CHOICE, name="Skip this"))
)


def run_drill(battle: BattleState, drill: Drill) -> Asking[None]:
    user, skill = _performer_and_skill(battle, drill)
    if not (user and user.alive):
        return
    for _ in range(MOST_TRIES):
        pools, everyone = battle.pools.copy(), battle.party.alive + battle.troop.alive
        before = [(battler, battler.hp, set(battler.stacks)) for battler in everyone]
        battle.emit(_GET_READY)
        has_passed = yield from _attempt(user, skill, drill)
        for pool, amount in pools.items():
            battle.gain_pool(pool, amount - battle.pools[pool])
        for battler, hp, states in before:
            battler.remove_states([state for state in battler.states if state.id not in states])
            battler.gain_hp(hp - battler.hp)
        if has_passed or drill.needs == "nothing" or (yield _AGAIN_OR_SKIP).value:
            return


def _performer_and_skill(battle: BattleState, drill: Drill) -> tuple[Battler | None, Skill]:
    hero = next((hero for hero in battle.heroes if hero.kind == drill.hero), None)
    user = hero or battle.foes[0]
    skill = battle.database.skills.get(drill.skill, user.stats.attack)
    can_perform = hero and (skill is hero.stats.attack or skill in hero.skills())
    return (user if can_perform or not drill.hero else None), skill


def _attempt(user: Battler, skill: Skill, drill: Drill) -> Asking[bool]:
    """A chain passes by its first press, and any other move by all of its own."""
    battle, answers = user.battle, []
    battle.flow.force(user, Action(skill, 0))
    steps, answer = battle.flow.perform_forced(), None
    while True:
        try:
            request = steps.send(answer)
        except StopIteration:
            break
        if not isinstance(request, TimingRequest):
            answer = yield request
        elif isinstance(request.prompt, Flourish) and drill.needs in ("good", "perfect"):
            answer = Timing()
        else:
            harder_ms = request.harder_ms if drill.needs != "good" else 0
            answer = yield replace(request, lesson=True, harder_ms=harder_ms)
            answers.append((request, answer))
    if drill.needs == "flourish":
        return any(isinstance(asked.prompt, Flourish) and timing.success for asked, timing in answers)
    return all(
        timing.grade == "perfect" if drill.needs == "perfect" and has_higher_grade(asked) else timing.success
        for asked, timing in answers[: 1 if isinstance(skill.command, Chain) else None]
    )
