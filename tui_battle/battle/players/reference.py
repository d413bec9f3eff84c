"""The three fixed policies by which battles are compared with RPG Maker's own."""

from operator import attrgetter

from tui_battle.battle.manager import Battle
from tui_battle.battle.model.action import UNAIMED
from tui_battle.battle.model.hero import Hero
from tui_battle.battle.model.state import BattleState
from tui_battle.battle.players.player import Player
from tui_battle.battle.players.smart import SmartPlayer
from tui_battle.battle.protocol.requests import (
    Answer,
    ChoiceRequest,
    Command,
    CommandRequest,
    MenuOption,
    Order,
    open_entries,
)
from tui_battle.battle.protocol.verbs import Verb
from tui_battle.database.model.records import Skill

FIGHT, ATTACK, AUTO = Command(Verb.FIGHT), Command(Verb.ATTACK), Command(Verb.AUTO)
PLAIN_VERBS = (Verb.ATTACK, Verb.GUARD, Verb.PASS, Verb.SKILL)
"""What to do, by preference, where there are only menus to pick from."""


class AttackPlayer(Player):
    """Attacks the first enemy, whatever happens."""

    always_attacks = True

    def command(self, battle: Battle, request: CommandRequest) -> Answer:
        if not request.actor:
            return FIGHT
        state = battle.state
        hero = state.hero(request.actor)
        if state.flow.takes_orders:
            skill = self.plan(battle, hero, request.slot)
            return Order(skill.id, _aim(state, skill))
        if self.always_attacks and not battle.refusal(ATTACK):  # which saves building the menu
            return ATTACK
        entries = list(open_entries(battle.menu()))
        plain = [entry for entry in entries if entry.verb in PLAIN_VERBS]
        entry = self.pick(battle, hero, plain) if plain else entries[0]
        return Command(entry.verb, entry.key)

    def plan(self, battle: Battle, hero: Hero, slot: int) -> Skill:
        return hero.stats.attack

    def pick(self, battle: Battle, hero: Hero, entries: list[MenuOption]) -> MenuOption:
        return min(entries, key=lambda entry: PLAIN_VERBS.index(entry.verb))


class RotatePlayer(AttackPlayer):
    """Goes round attack, each usable skill and guard, so that every move gets tried."""

    always_attacks = False

    def plan(self, battle: Battle, hero: Hero, slot: int) -> Skill:
        known = sorted(hero.skills(), key=attrgetter("number"))
        usable = [skill for skill in known if battle.state.flow.usable(hero, skill)]
        guard = battle.database.skills[battle.database.system.guard_skill]
        skills = [hero.stats.attack, *usable, guard]
        return skills[(battle.turn + battle.state.heroes.index(hero) + slot) % len(skills)]

    def pick(self, battle: Battle, hero: Hero, entries: list[MenuOption]) -> MenuOption:
        return entries[(battle.turn + battle.state.heroes.index(hero)) % len(entries)]


class AutoPlayer(SmartPlayer):
    """Leaves it to auto-battle. Rule sets that have none get the smart policy."""

    def command(self, battle: Battle, request: CommandRequest) -> Answer:
        if battle.state.flow.takes_orders:
            return AUTO if request.actor else FIGHT
        return super().command(battle, request)

    def choose(self, battle: Battle, request: ChoiceRequest) -> Answer:
        return Player.choose(self, battle, request)


def _aim(state: BattleState, skill: Skill) -> int:
    """The place of the first whom the skill is for."""
    match skill.target:
        case "one_foe":
            found = state.troop.alive
        case "one_ally":
            found = state.party.alive
        case "one_fallen":
            found = [member for member in state.party.members if not member.alive]
        case scope:
            return 0 if scope == "any_ally" else UNAIMED
    return found[0].place if found else 0
