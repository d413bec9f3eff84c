"""The duo rule set: Paper Mario's flow, for a player and a partner.

Each state of the chart is a method of the same name that returns the next state.
"""

from math import floor

from tui_battle.battle import events, menus, spoils
from tui_battle.battle.battler import Battler
from tui_battle.battle.field import BattleOverError, Field
from tui_battle.battle.flows import duo_damage, duo_party
from tui_battle.battle.flows.duo_party import DAZED, DIP_POOL, DIPS, Partner
from tui_battle.battle.flows.flat import FlatFlow
from tui_battle.battle.foe import Foe
from tui_battle.battle.hero import Hero
from tui_battle.battle.move import BLANK, Action, Move
from tui_battle.battle.requests import Asking, Cancel, Command, CommandRequest, MenuEntry, Timing
from tui_battle.battle.scripts import STEPS_AN_ACTION
from tui_battle.battle.setup import Member, Opening, Party
from tui_battle.battle.stats import NO_SKILL
from tui_battle.battle.targeting import AIMED_SCOPES, FOE_SCOPES, candidates
from tui_battle.battle.timing import passed
from tui_battle.database.prompts import Block, Mash, Prompt
from tui_battle.database.records import Skill

TESTS_VICTORY = frozenset({
    "first_strike", "partner_first_strike", "enemy_first_strike", "begin_turn", "begin_player_turn",
    "begin_partner_turn", "end_player_turn", "end_partner_turn", "transfer_turn", "enemy_move",
})  # fmt: skip
TESTS_DEFEAT = frozenset({
    "first_strike", "partner_first_strike", "enemy_first_strike", "begin_player_turn", "begin_partner_turn",
    "player_move", "partner_move", "transfer_turn", "enemy_move",
})  # fmt: skip
_EXCHANGES = {
    "begin_player_turn": "begin_partner_turn",
    "begin_partner_turn": "begin_player_turn",
    "player_menu": "exchanged_player_menu",
    "partner_menu": "exchanged_partner_menu",
}
POINTS_A_LEVEL = 100
_SECOND_WIND_HP = 10
_COINS_AT_RISK = 8


class Duo(FlatFlow):
    room = 2
    block = Block(lead_ms=900, window_ms=200, lockout_ms=333)
    explanation = (
        "You and your partner each have one go a turn, in either order. Then the enemies act.",
        "Press at the right moment for a stronger move, and just before a blow to block 1 and its ailment.",
        "Damage is attack less defence. Mind what you touch: spikes, fire and sparks hurt.",
        "Only you have HP. A partner who is hit is knocked out for a turn a point.",
        "You share one pool for moves, and one gauge that fills a little each turn.",
    )
    damage = staticmethod(duo_damage.damage)

    def __init__(self, field: Field) -> None:
        super().__init__(field)
        self.exchanged = "exchanged" in self.troop.tags
        self.demo = "demo" in self.troop.tags
        self.opening: Opening = "normal"
        self.cancelled = self.hustling = False
        self.dips = self.dip_cost = 0
        """Items still to be used in this action, and what the first of them costs."""
        self.queue: list[Foe] = []
        self.chosen = Command("pass")
        self.action = BLANK

    @property
    def player(self) -> Hero:
        return self.field.members[0]

    @property
    def partner(self) -> Hero | None:
        members = self.field.members
        return members[1] if len(members) > 1 and not members[1].hidden else None

    def gather_party(self, party: Party) -> None:
        actors = self.field.database.actors
        members = sorted(party.members, key=lambda member: "partner" in actors[member.actor].tags)
        super().gather_party(Party(members=tuple(members)))

    def enlist(self, member: Member) -> Hero:
        field = self.field
        return (Partner if field.members else Hero)(field.database, member, field.upgrades, field)

    def run(self) -> Asking[None]:
        state = "start"
        try:
            while True:
                if self.exchanged:
                    state = _EXCHANGES.get(state, state)
                self.field.enter(state)
                step = getattr(self, state)()
                state = step if isinstance(step, str) else (yield from step)
        except BattleOverError as over:
            ending = over.args[0]
        yield from self._end(ending)

    def _test(self) -> None:
        """Test what the present state tests. Defeat comes first, so a double knock-out is a loss."""
        field = self.field
        state = field.phase
        if state in TESTS_DEFEAT and not self.player.alive:
            if self.player.hidden:
                raise BattleOverError("escape")
            field.enter("player_defeated")
            field.enter("defeat")
            if not self._second_wind():
                raise BattleOverError("defeat")
            field.enter(state)
        if state in TESTS_VICTORY and self.troop_is_beaten():
            field.enter("enemies_defeated")
            raise BattleOverError("victory")

    def _second_wind(self) -> bool:
        field, items = self.field, self.field.database.items
        item = next(
            (items[key] for key in field.bag if key in items and "auto_revive" in items[key].tags), None
        )
        if item:
            field.stock(item.id, -1)
            field.note("second_wind", self.player.name, item.name)
            self.player.gain_hp(_SECOND_WIND_HP)
        return item is not None

    def _after_move(self, following: str) -> Asking[str]:
        yield from self.checkpoint()
        self._test()
        if self.demo:
            raise BattleOverError("demo")
        return following

    # The start

    def start(self) -> Asking[str]:
        self.opening = self.announce()
        self.fire_all("battle_start")
        if self.opening != "normal":
            self.fire_all(
                "ambush", self.field.troop.alive if self.opening == "enemy" else self.field.party.alive
            )
        yield from self.checkpoint()
        return {"normal": "begin_turn", "enemy": "enemy_first_strike"}.get(self.opening, "first_strike")

    def first_strike(self) -> Asking[str]:
        if self.opening == "partner" and self.partner:
            return "partner_first_strike"
        yield from self._free_attack(self.player)
        return (yield from self._after_move("begin_turn"))

    def partner_first_strike(self) -> Asking[str]:
        yield from self._free_attack(self.partner or self.player)
        self._test()
        return "begin_turn"

    def _free_attack(self, hero: Hero) -> Asking[None]:
        if not menus.use_refusal(hero, hero.stats.attack):
            yield from self.act(hero, Action(hero.stats.attack, 0))

    def enemy_first_strike(self) -> Asking[str]:
        for foe in self._by_priority()[:1]:
            yield from self.strike_first(foe)
        self._test()
        return "begin_turn"

    def _by_priority(self) -> list[Foe]:
        return sorted([foe for foe in self.field.foes if foe.alive], key=lambda foe: -foe.stats.agi)

    # The turn

    def begin_turn(self) -> Asking[str]:
        self._test()
        for battler in self.field.party.members + self.field.troop.members:
            self.refill(battler)
        self.hustling, self.dips, self.dip_cost = False, 0, 0
        self.queue = [foe for foe in self._by_priority() for _ in range(foe.budget)]
        self.start_turn()
        yield from self.checkpoint()
        self._test()
        self.cancelled = False
        return "begin_player_turn"

    def begin_player_turn(self) -> str:
        player, partner = self.player, self.partner
        disabled = not player.can_move or player.budget <= 0
        self.fire_at("tick", player, player)
        self.age(player, [state for state in player.states if "timeless" in state.tags] or player.states)
        if partner and partner.states:
            self.age(partner, [state for state in partner.states if state.id != DAZED])
        for foe in self.field.troop.alive:
            if timed := [state for state in foe.states if "party_clock" in state.tags]:
                self.age(foe, timed)
        self._test()
        if disabled:
            player.budget = 0
            return "begin_partner_turn"
        return "switch_to_player"

    def begin_partner_turn(self) -> Asking[str]:
        self._test()
        partner = self.partner
        if partner is None or partner.budget <= 0:
            return "transfer_turn"
        if DAZED in partner.stacks:
            partner.budget = 0
            self.age(partner, [self.field.database.states[DAZED]])
            return "transfer_turn"
        yield from self.checkpoint()
        return "switch_to_partner"

    def transfer_turn(self) -> Asking[str]:
        if self.player.budget > 0:
            return "switch_to_player"
        if self.partner and self.partner.budget > 0:
            return "switch_to_partner"
        for foe in self.field.troop.alive:
            if foe.states:
                foe.budget *= foe.can_move
                self.age(foe, [state for state in foe.states if "party_clock" not in state.tags])
            self.fire_at("tick", foe, foe)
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
        if self.field.projectiles:
            yield from self.land_projectiles()
        self.close_turn()
        yield from self.checkpoint()
        return "begin_turn"

    def cancel_turn(self) -> None:
        self.cancelled = True

    # The player's go

    def switch_to_player(self) -> str:
        return "prepare_player_menu"

    def prepare_player_menu(self) -> str:
        return "player_menu"

    def player_menu(self) -> Asking[str]:
        player = self.player
        if not self.is_free(player) or (self.dips and not duo_party.has_items(player)):
            return self._forgo()
        while True:
            answer = yield CommandRequest(player, can_cancel=self.dips > 0)
            if isinstance(answer, Cancel):
                if not self.dip_cost:
                    self.dips = 0
                    return "end_player_turn"
                self.dips = self.dip_cost = 0
            elif answer.verb == "dip":
                self.dips, self.dip_cost = int(answer.key), DIPS[answer.key][1]
            else:
                break
        self.chosen = answer
        if answer.verb == "pass":
            self.rest(player)
            return self._forgo()
        exits = {"swap": "switch_to_partner", "partner": "player_change_partner", "escape": "run_away"}
        if answer.verb == "guard" or answer.verb in exits:
            return exits.get(answer.verb, "defend")
        self.action = self._only_option(player)
        return "player_select_target" if self.action is BLANK else "player_move"

    def exchanged_player_menu(self) -> Asking[str]:
        self.chosen = yield CommandRequest(self.player)
        return "player_select_target"

    def _forgo(self) -> str:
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
            self.field.gain_pool(DIP_POOL, -self.dip_cost)
            self.dips, self.dip_cost = self.dips - 1, 0
        yield from self.act(self.player, self.action)
        return (yield from self._after_move("end_player_turn"))

    def player_change_partner(self) -> str:
        return "prepare_player_menu" if self._change_partner() else "end_player_turn"

    def _change_partner(self) -> bool:
        """True if it was free."""
        members = self.field.members
        newcomer, leaver = self.field.actors[self.chosen.key], members[1]
        members[members.index(newcomer)], members[1] = leaver, newcomer
        newcomer.budget, newcomer.banked = leaver.budget, leaver.banked
        self.field.muster()
        self.field.note("joined", newcomer.name)
        return spoils.party_has(self.field, "quick_change")

    def defend(self) -> Asking[str]:
        yield from self.act(self.player, Action(self._chosen_skill(self.player)))
        return "end_player_turn"

    def run_away(self) -> Asking[str]:
        field = self.field
        odds = [foe.enemy.escape if foe.can_move else 100 for foe in field.foes if foe.alive] or [100]
        meter = Mash(time_ms=2000, gain=0.018, drain=0, start=sum(odds) / len(odds) / 100, contest=True)
        timing = yield from self.command(meter, self.player, [], None)
        field.emit(events.EscapeTried(timing.success))
        if timing.success:
            if coins := min(sum(field.dice() < 0.5 for _ in range(_COINS_AT_RISK)), field.gold):
                field.gain_gold(-coins)
                field.note("dropped_gold", coins)
            if spoils.party_has(field, "keeps_points"):
                field.progress = min(field.progress + self._star_points(), POINTS_A_LEVEL - 1)
            raise BattleOverError("escape")
        for hero in field.heroes:
            hero.budget = 0
        return "transfer_turn"

    def end_player_turn(self) -> str:
        self.director.spend(STEPS_AN_ACTION)
        player = self.player
        if not self.dips:
            self.fire_at("go_ended", player, player)
            player.budget -= 1
        self._test()
        self.hustling = player.budget > 0
        if self.cancelled:
            return "end_turn"
        if self.exchanged:
            return "transfer_turn"
        return "prepare_player_menu" if self.hustling else "begin_partner_turn"

    # The partner's go

    @property
    def _acting_partner(self) -> Hero:
        return self.field.members[1]

    def switch_to_partner(self) -> str:
        return "prepare_partner_menu"

    def prepare_partner_menu(self) -> str:
        return "partner_menu"

    def partner_menu(self) -> Asking[str]:
        partner = self._acting_partner
        if not self.is_free(partner):
            partner.budget = 0
            return "transfer_turn"
        self.chosen = yield CommandRequest(partner)
        if self.chosen.verb == "pass":
            self.rest(partner)
        exits = {"swap": "switch_to_player", "partner": "partner_change_partner", "pass": "end_partner_turn"}
        return exits.get(self.chosen.verb, "partner_select_target")

    def exchanged_partner_menu(self) -> Asking[str]:
        partner = self._acting_partner
        if not self.is_free(partner):
            partner.budget = 0
            return "end_player_turn"
        self.chosen = yield CommandRequest(partner)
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
        self.director.spend(STEPS_AN_ACTION)
        if partner := self.partner:
            partner.budget -= 1
            self.fire_at("go_ended", partner, partner)
        self._test()
        return "end_turn" if self.cancelled else "transfer_turn"

    # The end

    def _end(self, ending: str) -> Asking[None]:
        field = self.field
        outcome = self.decide(ending)
        if state := {"victory": "victory", "training": "end_training", "demo": "end_demo"}.get(ending):
            field.enter(state)
        self.stand_down(revive=not self.game_over)
        foes = spoils.beaten(field)
        if ending == "victory" and foes and "no_celebration" not in self.troop.tags:
            field.enter("celebration")
            points = self._star_points()
            spoils.pay_spoils(field, foes, points, sum(foe.enemy.gold for foe in foes))
            yield from spoils.advance_party(field, points, POINTS_A_LEVEL)
        field.enter("end_battle")
        self.finish(outcome)

    def _star_points(self) -> int:
        size = len(self.troop.members)
        bonus = 1 if size <= 2 else 1.1 if size == 3 else 1.3
        earned = (
            foe.enemy.exp or max(floor((foe.enemy.level - self.player.level) / 2 * bonus + 0.5), 0)
            for foe in spoils.beaten(self.field)
        )
        return min(sum(earned), POINTS_A_LEVEL)

    # Where duo differs in what is shared

    def menu(self, hero: Hero | None) -> list[MenuEntry]:
        return duo_party.menu(self, hero or self.player)

    def refusal(self, hero: Hero | None, verb: str, key: str) -> str:
        return duo_party.refusal(self, hero or self.player, verb, key)

    def shape(self, move: Move, user: Battler) -> None:
        move.mild = self.field.first_strike

    def within_reach(self, user: Battler, skill: Skill, found: list[Battler]) -> list[Battler]:
        """Only a move tagged `partner` touches the partner; aimed by an enemy, it prefers it."""
        if "partner" not in skill.tags:
            found = [target for target in found if target.has_hp]
        elif skill.target == "one_foe":
            found = [target for target in found if not target.has_hp] or found
        return super().within_reach(user, skill, found)

    def command(
        self, prompt: Prompt, user: Battler, targets: list[Battler], skill: Skill | None
    ) -> Asking[Timing]:
        return passed(prompt) if self.demo else (yield from super().command(prompt, user, targets, skill))
