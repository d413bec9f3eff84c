"""The state of a battle that every rule shares: the two sides, the party's goods, the dice and the events."""

from __future__ import annotations

from collections.abc import Callable
from math import floor, isfinite
from typing import TYPE_CHECKING, Any, cast

from msgspec.structs import replace

from tui_battle.battle.model.action import Action, Move, Projectile
from tui_battle.battle.model.copying import shallow_copy
from tui_battle.battle.model.dialect import dialect_of
from tui_battle.battle.model.dice import Dice, FixedDice
from tui_battle.battle.model.side import Side
from tui_battle.battle.protocol import events
from tui_battle.battle.protocol.revisions import MISSING_MENDS
from tui_battle.battle.protocol.setup import Member, Outcome, Party, Setup
from tui_battle.database.model.records import Database, Enemy, Equipment, Page, Script, Skill, State
from tui_battle.database.model.traits import Trigger

if TYPE_CHECKING:
    from tui_battle.battle.model.battler import Battler
    from tui_battle.battle.model.foe import Foe
    from tui_battle.battle.model.hero import Hero
    from tui_battle.battle.model.rule_set import RuleSet

MAX_STOCK = 99
MAX_GOLD = 99_999_999


class BattleOverError(Exception):
    """Not a fault: it unwinds whatever was under way when the battle ended. Its argument says how."""


class WaitError(Exception):
    """Not a fault: the player has let time pass instead of answering. Its argument is the ticks."""


class BattleState:
    """`fork` must copy whatever here can change in place, and relink whatever holds a battler."""

    __slots__ = (
        "action_count", "actors", "bag", "battlers", "can_escape", "database", "dialect", "dice", "ending",
        "events", "firing", "first_strike", "flow", "foes", "forced", "gold", "idle", "knockout", "lacks",
        "last_fired", "last_hit", "last_landed", "last_skill", "last_user", "members", "move", "outcome",
        "pages_run", "party", "phase", "pools", "previewing", "progress", "projectiles", "reactions",
        "relics", "replaced", "reporting", "reserved_scripts", "reserves", "rewards", "round", "setup",
        "standing", "studied", "switches", "timer_running", "timer_seconds", "trigger_depth",
        "triggers_fired", "troop", "turn", "unsupported", "upgrades", "variables", "watcher",
    )  # fmt: skip

    flow: RuleSet

    def __init__(self, database: Database, setup: Setup, reporting: bool = False) -> None:
        system, roll = database.system, setup.roll
        self.database = database
        self.setup = setup
        self.dialect = dialect_of(system)
        self.lacks = MISSING_MENDS[setup.revision]
        """The mends that this battle is played without."""
        self.knockout = system.knockout_state
        self.dice = Dice.seeded(setup.seed) if roll is None else FixedDice(roll)
        troop = database.troops.get(setup.troop)
        self.can_escape = setup.can_escape and (troop is None or troop.can_escape)
        self.reporting = reporting
        self.watcher: Callable[[events.Event], None] | None = None
        """Called before each event is added."""
        self.previewing = False
        self.events: list[events.Event] = []
        self.phase = "init"
        self.outcome: Outcome | None = None
        self.rewards: events.Rewarded | None = None
        self.standing: list[tuple[Battler, int]] = []
        """Everyone present, with their HP at the moment that the outcome was decided."""
        self.unsupported: list[str] = []
        self.action_count = 0
        self.pages_run: tuple[Page, ...] = ()
        self.party, self.troop = Side(), Side()
        self.party.other, self.troop.other = self.troop, self.party
        self.idle = Move()
        self.reset(setup.party)

    def reset(self, party: Party) -> None:
        """Start, or start again, from what the party brings."""
        self.bag = dict(party.bag)
        pieces = map(self.database.equipment.get, party.bag)
        self.relics = tuple([piece for piece in pieces if piece and not piece.is_worn]) if party.bag else ()
        self.gold = party.gold
        self.pools = dict(party.pools)
        self.upgrades = dict(party.upgrades)
        self.progress = party.progress
        self.studied = party.studied
        self.switches = set(party.switches)
        self.variables: dict[str, float] = dict(party.variables)
        self.members: list[Hero] = []
        """The whole party, reserves included."""
        self.actors: dict[str, Hero] = {}
        self.battlers: dict[str, Battler] = {}
        """Everyone who has had a part in the battle, by key."""
        self.foes: list[Foe] = []
        self.projectiles: list[Projectile] = []
        self.move = self.idle
        self.turn = 0
        """Turns begun. In classic it rises after planning, while `round` is the one being played."""
        self.round = 0
        self.first_strike = self.timer_running = False
        self.timer_seconds = 0
        self.last_skill: Skill | None = None
        self.last_user: list[Battler | None] = [None, None]
        """The last enemy and the last actor to act, and in the next to be hit."""
        self.last_hit: list[Battler | None] = [None, None]
        self.replaced: tuple[Foe, ...] = ()
        """Enemies whose places others have taken."""
        self.reserves: tuple[Enemy, ...] = ()
        self.ending = ""
        """How a script has asked for the battle to end."""
        self.forced: tuple[Battler, Action] | None = None
        self.reactions: list[tuple[Battler, Action]] = []
        self.reserved_scripts: tuple[Script, ...] = ()
        self.trigger_depth = self.triggers_fired = 0
        self.firing: Trigger | None = None
        self.last_fired: dict[tuple[str, Trigger, int], int] = {}
        """When each copy of a `once_per` trigger last fired for each battler."""
        self.last_landed: dict[tuple[str, State], int] = {}
        """The round in which each state was last inflicted on each enemy."""

    def fork(self, dice: Dice, reporting: bool) -> BattleState:
        """A copy that shares only what never changes. No move may be under way."""
        twin = shallow_copy(self)
        twin.dice, twin.reporting, twin.watcher, twin.events = dice, reporting, None, []
        twin.move = twin.idle = Move()
        party, troop = twin.party, twin.troop = Side(), Side()
        party.other, troop.other = troop, party
        # By key, each as its own class.
        new: dict[str, Any] = {
            key: old.fork(twin, party if old.is_actor else troop) for key, old in self.battlers.items()
        }
        twin.battlers = new
        party.copy_line_up(self.party, new)
        troop.copy_line_up(self.troop, new)
        twin.members = [new[hero.key] for hero in self.members]
        twin.actors = {actor_id: new[hero.key] for actor_id, hero in self.actors.items()}
        twin.foes = [new[foe.key] for foe in self.foes]
        twin.last_user, twin.last_hit = _relinked(self.last_user, new), _relinked(self.last_hit, new)
        twin.bag, twin.pools, twin.upgrades = self.bag.copy(), self.pools.copy(), self.upgrades.copy()
        twin.switches, twin.variables = self.switches.copy(), self.variables.copy()
        twin.last_fired, twin.last_landed = self.last_fired.copy(), self.last_landed.copy()
        twin.unsupported = self.unsupported.copy()
        twin.standing, twin.reactions, twin.projectiles = [], [], []
        if self.standing or self.reactions or self.projectiles or self.replaced or self.forced:
            self._relink_pending(twin, new)
        twin.flow = self.flow.fork(twin)
        return twin

    def _relink_pending(self, twin: BattleState, new: dict[str, Any]) -> None:
        twin.standing = [(new[old.key], hp) for old, hp in self.standing]
        twin.reactions = [(new[old.key], action) for old, action in self.reactions]
        twin.replaced = tuple(new[old.key] for old in self.replaced)
        twin.forced = self.forced and (new[self.forced[0].key], self.forced[1])
        for shot in self.projectiles:
            side = twin.party if shot.side is self.party else twin.troop
            twin.projectiles.append(replace(shot, owner=new[shot.owner.key], side=side))

    def discard(self) -> None:
        """Done with for good: cut its circles, so that it is freed now and not by the slower collector."""
        for side in self.party, self.troop:
            del side.members, side.alive, side.other
        del self.flow, self.battlers, self.members, self.actors, self.foes, self.replaced, self.standing
        del self.last_user, self.last_hit, self.move, self.forced, self.reactions, self.projectiles

    # Who is here

    @property
    def heroes(self) -> list[Hero]:
        return self.party.members  # type: ignore[return-value]  # `cast` is a call, and this is hot

    def relics_held(self, actor_id: str | None) -> tuple[Equipment, ...]:
        """Those that count for an actor, or with None for an enemy."""
        if not self.relics:
            return ()
        leads = actor_id == self.setup.party.members[0].actor
        holders = ("enemies",) if actor_id is None else ("party", "leader") if leads else ("party",)
        return tuple(relic for relic in self.relics if relic.held_by in holders)

    def line_up_party(self) -> None:
        """Line up those of the party who fight."""
        self.party.line_up([hero for hero in self.members[: self.flow.room] if not hero.hidden])

    def actor(self, actor_id: str) -> Hero | None:
        """Any actor of the database, in the party or not."""
        hero = self.actors.get(actor_id)
        if hero is None and (actor := self.database.actors.get(actor_id)):
            hero = self.actors[actor_id] = self.flow.make_hero(Member(actor=actor_id, level=actor.level))
        return hero

    def hero(self, key: str) -> Hero:
        """The hero that a request names."""
        return self.battlers[key]  # type: ignore[return-value]  # `cast` is a call, and this is hot

    def foe(self, key: str) -> Foe:
        return cast("Foe", self.battlers[key])

    @property
    def last_action(self) -> list[int]:
        """As MZ keeps it: skill, item, user as actor and as enemy, target as actor and as enemy."""
        skill = self.last_skill
        is_item = skill is not None and self.database.items.get(skill.id) is skill
        figures = [skill.number if skill and not is_item else 0, skill.number if skill and is_item else 0]
        for foe, hero in (self.last_user, self.last_hit):
            figures += [self.database.actors[hero.kind].number if hero else 0, foe.place + 1 if foe else 0]
        return figures

    # Goods

    def stock(self, item_id: str, amount: int) -> None:
        count = min(self.bag.get(item_id, 0) + amount, MAX_STOCK)
        if count > 0:
            self.bag[item_id] = count
        else:
            self.bag.pop(item_id, None)

    def gain_gold(self, amount: int) -> None:
        self.gold = min(max(self.gold + amount, 0), MAX_GOLD)

    def pool_size(self, pool_id: str) -> int:
        system = self.database.system
        size: float = system.pools[pool_id].size
        for key, count in self.upgrades.items():
            if upgrade := system.upgrades.get(key):
                size += upgrade.pools.get(pool_id, 0) * count
        for hero in self.members:
            size += hero.stats.pool_max.get(pool_id, 0)
        return max(floor(size), 0)

    def gain_pool(self, pool_id: str, amount: int) -> None:
        level = max(self.pools[pool_id] + amount, 0)
        self.pools[pool_id] = min(level, self.pool_size(pool_id)) if amount > 0 else level

    def set_switch(self, switch_id: str, on: bool) -> None:
        if self.dialect.undeclared_switches or switch_id in self.database.system.switches:
            (self.switches.add if on else self.switches.discard)(switch_id)

    def set_variable(self, variable_id: str, value: float) -> None:
        if self.dialect.undeclared_switches or variable_id in self.database.system.variables:
            self.variables[variable_id] = float(floor(value)) if isfinite(value) else value

    def reserve(self, script_id: str) -> None:
        """Have a script run at the next checkpoint."""
        if not self.dialect.queues_scripts:
            self.reserved_scripts = ()
        if script := self.database.scripts.get(script_id):
            self.reserved_scripts += (script,)

    # Events

    def emit(self, event: events.Event) -> None:
        if self.reporting:
            if self.watcher:
                self.watcher(event)
            self.events.append(event)

    def note(self, message: str, *values: str | int) -> None:
        if self.reporting:
            self.emit(events.Noted(message, values))

    def enter(self, phase: str) -> None:
        self.phase = phase
        if self.reporting:
            self.emit(events.PhaseEntered(phase))

    def decide(self, outcome: Outcome) -> None:
        """Settle the outcome, unless it is settled already."""
        if self.outcome is None:
            self.outcome = outcome
            self.timer_running = False
            self.standing = [(b, b.hp) for b in self.party.members + self.troop.members if not b.hidden]
            if self.reporting:
                self.emit(events.Decided(outcome))

    def cannot_follow(self, what: str) -> None:
        """A formula or script has asked for something that only JavaScript or a plugin could do."""
        if self.move.skill.name:
            what = f"{self.move.skill.name}: {what}"
        if what not in self.unsupported:
            self.unsupported.append(what)
            self.emit(events.NotFollowed(what))


def _relinked(pair: list[Battler | None], new: dict[str, Battler]) -> list[Battler | None]:
    foe, hero = pair
    return [foe and new[foe.key], hero and new[hero.key]]
