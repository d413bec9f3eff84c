"""The states of duo's chart in which the player or the partner acts."""

from tui_battle.battle.actions import menus
from tui_battle.battle.model.action import BLANK, Action
from tui_battle.battle.model.hero import Hero
from tui_battle.battle.model.state import BattleOverError, BattleState
from tui_battle.battle.model.stats import NO_SKILL
from tui_battle.battle.protocol import events
from tui_battle.battle.protocol.refusals import Refusal
from tui_battle.battle.protocol.requests import Asking, Cancel, Command, CommandRequest, MenuOption
from tui_battle.battle.protocol.verbs import Verb
from tui_battle.battle.rules.duo import menus as duo_menus
from tui_battle.battle.rules.duo.base import POINTS_A_LEVEL, DuoBase
from tui_battle.battle.rules.duo.menus import DIP_POOL, DIPS
from tui_battle.battle.scripts import STEPS_AN_ACTION
from tui_battle.battle.targeting import AIMED_SCOPES, FOE_SCOPES, candidates
from tui_battle.battle.triggers import fire_at
from tui_battle.database.model.prompts import Mash
from tui_battle.database.model.records import Skill
from tui_battle.database.model.tags import BattlerTag

SURE_ESCAPE = "sure_escape"
"""A switch, for a script or a tester."""
_COINS_AT_RISK = 8
_PLAYER_EXITS: dict[str, str] = {
    Verb.SWAP: "switch_to_partner",
    Verb.PARTNER: "player_change_partner",
    Verb.ESCAPE: "run_away",
    Verb.GUARD: "defend",
}


class DuoStates(DuoBase):
    def __init__(self, battle: BattleState) -> None:
        super().__init__(battle)
        self.between_actions = False
        self.dips = self.dip_cost = 0
        """Items still to be used in this action, and what the first of them costs."""
        self.chosen = Command(Verb.PASS)
        self.action = BLANK

    # The player's action

    def switch_to_player(self) -> str:
        return "prepare_player_menu"

    def prepare_player_menu(self) -> str:
        return "player_menu"

    def player_menu(self) -> str:
        player = self.player
        if not self.is_free(player):
            return self._skip_action()
        if self.dips and not duo_menus.has_items(player):
            self.dips = 0
            return "end_player_turn"
        return "_ask_player"

    def _ask_player(self) -> Asking[str]:
        player = self.player
        while True:
            answer = yield CommandRequest(player.key, can_cancel=self.dips > 0)
            if isinstance(answer, Cancel):
                if not self.dip_cost:
                    self.dips = 0
                    return "end_player_turn"
                self.dips = self.dip_cost = 0
            elif answer.verb == Verb.DIP:
                self.dips, self.dip_cost = int(answer.key), DIPS[answer.key][1]
            else:
                break
        self.chosen = answer
        if answer.verb == Verb.PASS:
            self.rest(player)
            return self._skip_action()
        if answer.verb in _PLAYER_EXITS:
            return _PLAYER_EXITS[answer.verb]
        self.action = self._only_option(player)
        return "player_select_target" if self.action is BLANK else "player_move"

    def exchanged_player_menu(self) -> Asking[str]:
        self.chosen = yield CommandRequest(self.player.key)
        return "player_select_target"

    def _skip_action(self) -> str:
        self.player.budget, self.dips = 1, 0
        return "end_player_turn"

    def _chosen_skill(self, hero: Hero) -> Skill:
        return menus.skill_for(hero, self.chosen.verb, self.chosen.key) or NO_SKILL

    def _only_option(self, hero: Hero) -> Action:
        """The chosen move, if it leaves no target to pick."""
        skill = self._chosen_skill(hero)
        if skill.target not in AIMED_SCOPES:
            return Action(skill)
        friends = [] if skill.target in FOE_SCOPES else candidates(hero, skill)
        return Action(skill, friends[0].place) if len(friends) == 1 else BLANK

    def _select_target(self, hero: Hero) -> Asking[bool]:
        skill = self._chosen_skill(hero)
        action = yield from self.choose_target(hero, skill, self.chosen.target, always=self.exchanged)
        self.action = action or BLANK
        return action is not None

    def player_select_target(self) -> Asking[str]:
        return "player_move" if (yield from self._select_target(self.player)) else "player_menu"

    def player_move(self) -> Asking[str]:
        if self.dips:
            self.battle.gain_pool(DIP_POOL, -self.dip_cost)
            self.dips, self.dip_cost = self.dips - 1, 0
        yield from self.act(self.player, self.action)
        return (yield from self._after_move("end_player_turn"))

    def player_change_partner(self) -> str:
        return "prepare_player_menu" if self._change_partner() else "end_player_turn"

    def _change_partner(self) -> bool:
        """True if it was free."""
        members = self.battle.members
        newcomer, leaver = self.battle.actors[self.chosen.key], members[1]
        members[members.index(newcomer)], members[1] = leaver, newcomer
        newcomer.budget, newcomer.banked = leaver.budget, leaver.banked
        self.battle.line_up_party()
        self.battle.note("joined", newcomer.name)
        return self.battle.party.has(BattlerTag.QUICK_CHANGE)

    def defend(self) -> Asking[str]:
        yield from self.act(self.player, Action(self._chosen_skill(self.player)))
        return "end_player_turn"

    def run_away(self) -> Asking[str]:
        battle = self.battle
        success = SURE_ESCAPE in battle.switches
        battle.switches.discard(SURE_ESCAPE)
        if not success:
            odds = [foe.enemy.escape if foe.can_move else 100 for foe in battle.foes if foe.alive] or [100]
            meter = Mash(time_ms=2000, gain=0.018, drain=0, start=sum(odds) / len(odds) / 100, contest=True)
            success = (yield from self.command(meter, self.player, [], None)).success
        battle.emit(events.EscapeTried(success))
        if success:
            if coins := min(
                sum(battle.dice.happens(0.5, "loot") for _ in range(_COINS_AT_RISK)), battle.gold
            ):
                battle.gain_gold(-coins)
                battle.note("dropped_gold", coins)
            if battle.party.has(BattlerTag.KEEPS_POINTS):
                battle.progress = min(battle.progress + self._star_points(), POINTS_A_LEVEL - 1)
            raise BattleOverError("escape")
        for hero in battle.heroes:
            hero.budget = 0
        return "transfer_turn"

    def end_player_turn(self) -> str:
        self.scripts.spend(STEPS_AN_ACTION)
        player = self.player
        if not self.dips:
            fire_at("go_ended", player, player)
            player.budget -= 1
        self._test()
        self.between_actions = player.budget > 0
        if self.cancelled:
            return "end_turn"
        if self.exchanged:
            return "transfer_turn"
        return "prepare_player_menu" if self.between_actions else "begin_partner_turn"

    # The partner's action

    @property
    def _acting_partner(self) -> Hero:
        return self.battle.members[1]

    def switch_to_partner(self) -> str:
        return "prepare_partner_menu"

    def prepare_partner_menu(self) -> str:
        return "partner_menu"

    def partner_menu(self) -> Asking[str]:
        partner = self._acting_partner
        if not self.is_free(partner):
            partner.budget = 0
            return "transfer_turn"
        self.chosen = yield CommandRequest(partner.key)
        if self.chosen.verb == Verb.PASS:
            self.rest(partner)
        exits = {
            Verb.SWAP: "switch_to_player",
            Verb.PARTNER: "partner_change_partner",
            Verb.PASS: "end_partner_turn",
        }
        return exits.get(self.chosen.verb, "partner_select_target")

    def exchanged_partner_menu(self) -> Asking[str]:
        partner = self._acting_partner
        if not self.is_free(partner):
            partner.budget = 0
            return "end_player_turn"
        self.chosen = yield CommandRequest(partner.key)
        return "partner_select_target"

    def partner_select_target(self) -> Asking[str]:
        self.action = BLANK if self.exchanged else self._only_option(self._acting_partner)
        aimed = self.action is not BLANK or (yield from self._select_target(self._acting_partner))
        return "partner_move" if aimed else "partner_menu"

    def partner_move(self) -> Asking[str]:
        yield from self.act(self._acting_partner, self.action)
        return (yield from self._after_move("end_partner_turn"))

    def partner_change_partner(self) -> str:
        return "prepare_partner_menu" if self._change_partner() else "end_partner_turn"

    def end_partner_turn(self) -> str:
        self.scripts.spend(STEPS_AN_ACTION)
        if partner := self.partner:
            partner.budget -= 1
            fire_at("go_ended", partner, partner)
        self._test()
        return "end_turn" if self.cancelled else "transfer_turn"

    def menu(self, hero: Hero | None) -> list[MenuOption]:
        return duo_menus.menu(self, hero or self.player)

    def commands(self, hero: Hero | None) -> list[tuple[str, str]]:
        return duo_menus.commands(self, hero or self.player)

    def refusal(self, hero: Hero | None, verb: str, key: str) -> Refusal | None:
        return duo_menus.refusal(self, hero or self.player, verb, key)
