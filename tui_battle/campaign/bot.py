"""A bot for the choices between battles: roads, rewards, shops, camps, events and what to wear.

It keeps no state. Its taste varies with the run's seed, so that many runs between them try every reward.
"""

from collections import Counter
from functools import cached_property, lru_cache
from math import sqrt
from random import Random
from statistics import fmean

from msgspec.structs import replace

from tui_battle.battle import roster
from tui_battle.battle.model.badges import spare_points, total_points
from tui_battle.battle.model.hero import Hero
from tui_battle.battle.protocol.requests import Command
from tui_battle.campaign.run.party import belongings, displaced, heroes_of, member_of
from tui_battle.campaign.run.party_menu import PartyMenu
from tui_battle.campaign.run.requests import Option, RunRequest, leaves
from tui_battle.campaign.run.run import Run
from tui_battle.database.model.base import PARAMS, Param
from tui_battle.database.model.effects import Gain, Recover
from tui_battle.database.model.records import Equipment, Item
from tui_battle.database.model.tale import EVERYONE, Choice, Gift, Result

WEIGHTS: dict[Param, float] = {
    "mhp": 0.8, "mmp": 0.3, "atk": 1, "def": 0.6, "mat": 1, "mdf": 0.35, "agi": 0.2, "luk": 0.05,
}  # fmt: skip
STRENGTH = 4
"""Gifts are priced so that a good one is worth 1. That is a quarter more strength for one member of four."""
TRAIT = 0.08
"""As a share of a member's strength: a piece's trait, tag or trigger."""
WORTH_OF_VERBS = {"fork": 1.1, "upgrade": 0.6, "reroll": -1}
WORTH_BUYING = 0.3
LOW_HP = 0.45


def decide(run: Run) -> Command:
    """Answer the run's waiting request, which is not a battle."""
    assert run.request is not None
    return _Decision(run).decide(run.request)


def chosen_option(run: Run) -> Option:
    """The line of a menu that `decide` would pick, for those who watch."""
    assert run.request is not None
    answer = decide(run)
    own = next((option for option in leaves(run.request.options) if option.answer == answer), None)
    return own or next(option for option in leaves(run.party_menu()) if option.answer == answer)


class _Decision:
    def __init__(self, run: Run) -> None:
        self.run, self.database, self.party = run, run.database, run.state.party
        self._bare: dict[str, Hero] = {}

    def decide(self, request: RunRequest) -> Command:
        options = [option for option in leaves(request.options) if not option.refusal]
        match request.kind:
            case "game_over" | "lesson":
                return options[-1].answer
            case "wear":
                return self.outfit() or options[-1].answer
            case "map":
                road = max(options, key=self.road_worth)
                fights = self.kind_of(road) in ("fight", "elite", "boss")
                return self.outfit() or (self.first_aid() if fights else None) or road.answer
            case "shop":
                wares = [ware for ware in options if self.worth(ware) > WORTH_BUYING]
                return max(wares, key=self.worth, default=options[-1]).answer
            case "reward" | "camp" | "event":
                return max(options, key=self.worth).answer
        return options[0].answer

    def taste(self, key: str) -> float:
        return _taste(self.run.state.seed, key)

    @cached_property
    def heroes(self) -> dict[str, Hero]:
        return heroes_of(self.database, self.party)

    @cached_property
    def weariness(self) -> float:
        """The share of HP, and less so of MP and pools, that is missing."""
        status = self.run.status()
        health = fmean([member.hp / member.mhp for member in status.members if member.has_hp] or [1])
        reserves = [member.mp / member.mmp for member in status.members if member.mmp]
        reserves += [pool.value / pool.size for pool in status.pools if pool.size and pool.unit == 1]
        return 1 - 0.65 * health - 0.35 * fmean(reserves or [health])

    # The map

    def kind_of(self, road: Option) -> str:
        state = self.run.state
        return state.map[len(state.path)][int(road.key)].kind

    def road_worth(self, road: Option) -> float:
        state, weary = self.run.state, self.weariness
        node = state.map[len(state.path)][int(road.key)]
        worth = {
            "elite": 1.2 - 4 * weary,
            "shop": min(self.party.gold / self.usual_price, 2) * 0.7,
            "camp": 0.5 + 3 * weary,
        }.get(node.kind, 0.8)
        worth += {"party": 0.3, "partner": 0.3, "enemy": -0.1 - weary}.get(node.opening, 0)
        return worth + state.dice(f"road/{road.key}").uniform(0, 0.4)

    def first_aid(self) -> Command | None:
        """The weakest healing item, for whoever is too low to start a fight."""
        low = [hero for hero in self.heroes.values() if hero.has_hp and hero.hp < hero.stats.mhp * LOW_HP]
        items = (self.database.items.get(key) for key in self.party.bag)
        remedies = sorted((item for item in items if item and _heals(item)), key=lambda item: item.price)
        for hero in low:
            for item in remedies:
                use = PartyMenu(self.database, self.party).use(item.id, member_of(self.party, hero.kind))
                if not use.refusal:
                    return use.answer
        return None

    # Gifts

    @cached_property
    def usual_price(self) -> float:
        things = (self.database.equipment.get(key) for key in (*self.run.act.stock, *self.run.act.rewards))
        return fmean([thing.price for thing in things if thing and thing.price] or [50])

    def worth(self, option: Option) -> float:
        if option.gift is None:
            return WORTH_OF_VERBS.get(option.verb, 0) * self.taste(option.label)
        return self.gift_worth(option.gift) * self.taste(option.label)

    def gift_worth(self, gift: Gift) -> float:
        worth = 0.6 * gift.gold / self.usual_price + 0.9 * len(gift.skills) + bool(gift.upgrade)
        worth += 3 * bool(gift.joins) + 0.2 * bool(gift.flag) + {"": 0, "enemy": -0.3}.get(gift.opening, 0.3)
        if gift.heal:
            worth += 4 * min(gift.heal, self.weariness) * (1 if gift.heal > 0 else 0.5 + self.weariness)
        worth += sum(self.thing_worth(key, count) for key, count in gift.items.items())
        for actor, growth in gift.growth.items():
            grown = [hero for hero in self.heroes.values() if actor in (EVERYONE, hero.kind)]
            worth += sum(self.party_share(_strength(hero, growth)) for hero in grown)
        if isinstance(gift, Result) and gift.game:
            worth += 0.8
        elif isinstance(gift, Result) and gift.fight:
            worth += 0.3 + 0.8 * bool(gift.prizes) - 4 * self.weariness
        if isinstance(gift, Choice) and gift.gamble:
            worth += fmean(map(self.gift_worth, gift.gamble), [result.weight for result in gift.gamble])
        return worth

    def party_share(self, strength: float) -> float:
        """A gain for one member means more in a small party."""
        return STRENGTH * strength * sqrt(4 / min(len(self.heroes), 4))

    def thing_worth(self, key: str, count: int) -> float:
        if item := self.database.items.get(key):
            held = self.party.bag.get(key, 0)
            each = (0.7 if _heals(item) else 0.4) / (1 + held * 0.6)
            return each * (count**0.75 if count > 0 else count)
        piece = self.database.equipment[key]
        if count < 0:
            return -0.6
        if not piece.is_worn:
            return 1.1 if piece.kind == "relic" else -1.1
        if piece.kind == "badge":
            spare = spare_points(self.database, self.party)
            return (0.7 + 0.1 * piece.points) * (1 if piece.points <= spare else 0.5)
        gains = (self.improvement(piece, hero.kind) for hero in self.heroes.values() if hero.can_wear(piece))
        return self.party_share(max(max(gains, default=0), 0))

    # What to wear

    def outfit(self) -> Command | None:
        """One change for the better. Each raises a fixed score, so there is an end to them."""
        spare = [piece for key in self.party.bag if (piece := self.database.equipment.get(key))]
        if not spare:
            return None
        menu = PartyMenu(self.database, self.party)
        changes = [
            (self.improvement(piece, wear.target), wear)
            for piece in spare
            if piece.kind != "badge"
            for wear in menu.wearers(piece.id)
            if not wear.refusal
        ]
        gain, wear = max(changes, key=lambda change: change[0], default=(0, None))
        return wear.answer if wear and gain > 0.001 else self.badge_change(menu)

    def improvement(self, piece: Equipment, actor: str) -> float:
        member, bare = member_of(self.party, actor), self.bare(actor)
        old = self.database.equipment.get(displaced(self.database, member, piece))

        def fit(each: Equipment) -> float:
            return _strength(bare, each.stats) + TRAIT * min(len(each.traits + each.triggers + each.tags), 2)

        return fit(piece) - (fit(old) if old else 0)

    def bare(self, actor: str) -> Hero:
        """The member with nothing on."""
        if actor not in self._bare:
            member = replace(member_of(self.party, actor), equips=(), badges=(), hp=None, mp=None)
            self._bare[actor] = roster.lone_hero(self.database, member)
        return self._bare[actor]

    def badge_change(self, menu: PartyMenu) -> Command | None:
        """Work towards the set that fills the budget with the most worth for each point."""
        owned = [self.database.equipment.get(key) for key in belongings(self.party).elements()]
        badges = [piece for piece in owned if piece and piece.kind == "badge" and menu.wearers(piece.id)]

        def worth_per_point(badge: Equipment) -> tuple[float, str]:
            return (badge.price or 1) * self.taste(badge.name) / (badge.points + 1), badge.id

        wanted: Counter[str] = Counter()
        room = total_points(self.database, self.party)
        for badge in sorted(badges, key=worth_per_point, reverse=True):
            if badge.points <= room:
                wanted[badge.id] += 1
                room -= badge.points
        worn = Counter(key for member in self.party.members for key in member.badges)
        for key in worn - wanted:
            return Command("remove", key, next(m.actor for m in self.party.members if key in m.badges))
        for key in wanted - worn:
            wears = [wear for wear in menu.wearers(key) if not wear.refusal]
            if wears:
                return min(wears, key=lambda wear: len(member_of(self.party, wear.target).badges)).answer
        return None


@lru_cache(maxsize=256)
def _taste(seed: int, key: str) -> float:
    return Random(f"{seed}/taste/{key}").uniform(0.7, 1.3)


def _strength(hero: Hero, stats: dict[Param, int]) -> float:
    """The share by which these figures would strengthen the hero."""
    own = dict(zip(PARAMS, hero.stats.params, strict=True))
    unused = "atk" if own["mat"] > own["atk"] else "mat"
    return sum(
        WEIGHTS[param] * (0.3 if param == unused else 1) * amount / max(own[param], 2)
        for param, amount in stats.items()
    )


def _heals(item: Item) -> bool:
    restores = any(isinstance(effect, Recover | Gain) and effect.pool == "hp" for effect in item.effects)
    restores |= item.damage is not None and item.damage.kind == "recover" and item.damage.pool == "hp"
    return restores and item.consumable and item.target in ("one_ally", "all_allies", "user")
