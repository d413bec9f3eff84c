"""The duo rule set: Paper Mario's flow, for a player and a partner.

Here are the opening and the turn. `states` has the player's and partner's actions, and `base` the endings.
"""

from operator import attrgetter
from typing import Self

from tui_battle.battle.actions import menus
from tui_battle.battle.actions.reactions import land_projectiles
from tui_battle.battle.model.action import BLANK, Action, Move
from tui_battle.battle.model.battler import Battler
from tui_battle.battle.model.foe import Foe
from tui_battle.battle.model.hero import Hero
from tui_battle.battle.model.state import BattleState
from tui_battle.battle.protocol.requests import Asking, CommandRequest
from tui_battle.battle.protocol.setup import Member, Opening, Party
from tui_battle.battle.protocol.verbs import Verb
from tui_battle.battle.rules.duo import damage
from tui_battle.battle.rules.duo.menus import DAZED, Partner
from tui_battle.battle.rules.duo.states import SURE_ESCAPE, DuoStates
from tui_battle.battle.targeting import FOE_SCOPES, by_position
from tui_battle.battle.triggers import fire_at
from tui_battle.database.model.prompts import Block
from tui_battle.database.model.records import Skill
from tui_battle.database.model.tags import BattlerTag, MoveTag

_AGILITY, _HAS_HP = attrgetter("stats.agi"), attrgetter("has_hp")


class Duo(DuoStates):
    room = 2
    longest_affliction = 9
    block = Block(lead_ms=900, window_ms=200, lockout_ms=333)
    damage = staticmethod(damage.damage)

    def __init__(self, battle: BattleState) -> None:
        super().__init__(battle)
        self.opening: Opening = "normal"
        self.queue: list[Foe] = []

    def fork(self, battle: BattleState) -> Self:
        twin = super().fork(battle)
        twin.player = battle.hero(self.player.key)
        twin.queue = [battle.foe(foe.key) for foe in self.queue]
        return twin

    def set_up_party(self, party: Party) -> None:
        actors = self.battle.database.actors
        members = sorted(party.members, key=lambda member: BattlerTag.PARTNER in actors[member.actor].tags)
        super().set_up_party(Party(members=tuple(members)))
        if members:
            self.player = self.battle.members[0]

    def make_hero(self, member: Member) -> Hero:
        battle = self.battle
        return (Partner if battle.members else Hero)(battle, member)

    # The start

    def start(self) -> Asking[str]:
        self.battle.enter("start")
        self.opening = self.announce()
        self.fire_battle_start(self.opening)
        yield from self.checkpoint()
        return {"normal": "begin_turn", "enemy": "enemy_first_strike"}.get(self.opening, "first_strike")

    def first_strike(self) -> Asking[str]:
        if self.opening == "partner" and self.partner:
            return "partner_first_strike"
        if self._offer_first_strike(self.player):
            return "_ask_first_strike"
        yield from self._free_attack(self.player)
        return (yield from self._after_move("begin_turn"))

    def partner_first_strike(self) -> Asking[str]:
        if self._offer_first_strike(self._acting_partner):
            return "_ask_first_strike"
        yield from self._free_attack(self._acting_partner)
        yield from self.checkpoint()
        self._test()
        return "begin_turn"

    def _offer_first_strike(self, hero: Hero) -> bool:
        chooses = self.battle.database.system.chooses_first_strike and hero.can_move and not self.exchanged
        if chooses:
            hero.budget = 1
            self.battle.note("free_move", hero.name)
        return chooses

    @property
    def _first_striker(self) -> Hero:
        return self.player if self.battle.phase == "first_strike" else self._acting_partner

    def _ask_first_strike(self) -> Asking[str]:
        self.chosen = yield CommandRequest(self._first_striker.key)
        if self.chosen.verb == Verb.PASS:
            return "begin_turn"
        self.action = self._only_option(self._first_striker)
        return "_aim_first_strike"

    def _aim_first_strike(self) -> Asking[str]:
        if self.action is BLANK and not (yield from self._select_target(self._first_striker)):
            return "_ask_first_strike"
        yield from self.act(self._first_striker, self.action)
        return (yield from self._after_move("begin_turn"))

    def _free_attack(self, hero: Hero) -> Asking[None]:
        if not menus.use_refusal(hero, hero.stats.attack):
            yield from self.act(hero, Action(hero.stats.attack, 0))

    def enemy_first_strike(self) -> Asking[str]:
        for foe in self._quickest_first()[:1]:
            yield from self.strike_first(foe)
        yield from self.checkpoint()
        self._test()
        return "begin_turn"

    def _quickest_first(self) -> list[Foe]:
        return sorted([foe for foe in self.battle.foes if foe.alive], key=_AGILITY, reverse=True)

    # The turn

    def begin_turn(self) -> Asking[str]:
        self._test()
        for battler in self.battle.party.members + self.battle.troop.members:
            self.refill(battler)
        self.cancelled = self.between_actions = False  # between two turns there was none to cancel
        self.dips = self.dip_cost = 0
        self.queue = []
        for foe in self._quickest_first():
            self.queue += [foe] * foe.budget
        self.start_turn()
        yield from self.checkpoint()
        self._test()
        return "run_away" if SURE_ESCAPE in self.battle.switches else "begin_player_turn"

    def begin_player_turn(self) -> str:
        self._party_upkeep()
        self._test()
        return "switch_to_player" if self.player.budget > 0 else "begin_partner_turn"

    def _party_upkeep(self) -> None:
        """A player who was disabled before the count-down loses the action, so N turns cost N turns."""
        player, partner = self.player, self.partner
        if player.alive and not player.can_move:
            player.budget = 0
        fire_at("tick", player, player)
        paused = BattlerTag.TIMELESS in player.stats.tags
        self.age(
            player, [s for s in player.states if BattlerTag.TIMELESS in s.tags] if paused else player.states
        )
        if partner:
            self.age(partner, [state for state in partner.states if state.id != DAZED])
        for foe in self.battle.troop.alive:
            if BattlerTag.PARTY_CLOCK in foe.stats.tags:
                self.age_states(foe, [state for state in foe.states if BattlerTag.PARTY_CLOCK in state.tags])

    def begin_partner_turn(self) -> Asking[str]:
        if self.exchanged:  # the original skips this, and an ailment there would never end
            self._party_upkeep()
        self._test()
        partner = self.partner
        if partner is None or partner.budget <= 0:
            return "transfer_turn"
        if DAZED in partner.stacks:
            partner.budget = 0
            self.age_states(partner, [self.battle.database.states[DAZED]])
            return "transfer_turn"
        yield from self.checkpoint()
        return "switch_to_partner"

    def transfer_turn(self) -> Asking[str]:
        # The exchanged menu has no way out for a player who can't act.
        if self.player.budget > 0 and (self.is_free(self.player) or not self.exchanged):
            return "switch_to_player"
        if self.partner and self.partner.budget > 0:
            return "switch_to_partner"
        for foe in self.battle.troop.alive:
            foe.budget *= foe.can_move
            self.age(foe, [state for state in foe.states if BattlerTag.PARTY_CLOCK not in state.tags])
            if foe.stats.triggers:
                fire_at("tick", foe, foe)
        self._test()
        yield from self.checkpoint()
        return "next_enemy"

    def next_enemy(self) -> str:
        if self.cancelled or not self.queue:
            return "end_turn"
        if self.is_free(self.queue[0]):
            return "enemy_move"
        del self.queue[0]
        return "next_enemy"

    def enemy_move(self) -> Asking[str]:
        yield from self.enemy_acts(self.queue.pop(0))
        return (yield from self._after_move("next_enemy"))

    def end_turn(self) -> Asking[str]:
        self.queue = []
        if self.battle.projectiles:
            yield from land_projectiles(self.battle)
        self.close_turn()
        yield from self.checkpoint()
        return "begin_turn"

    # Where duo differs in what is shared

    def prepare_move(self, move: Move, user: Battler) -> None:
        move.mild = self.battle.first_strike

    def within_reach(self, user: Battler, skill: Skill, found: list[Battler]) -> list[Battler]:
        """Only a move tagged `partner` touches the partner; aimed by an enemy, it prefers it."""
        hostile = skill.target in FOE_SCOPES
        if not (hostile and user.is_actor):
            if MoveTag.PARTNER not in skill.tags:
                found = list(filter(_HAS_HP, found))
            elif skill.target == "one_foe":
                found = [target for target in found if not target.has_hp] or found
        return by_position(skill, found) if hostile else found

    def passes_unaided(self, skill: Skill | None) -> bool:
        return self.demo
