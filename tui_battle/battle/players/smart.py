"""A bot that plays as a careful person would. It scores what the menu offers, whichever rules are running."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tui_battle.battle.actions.costs import costs, refusal
from tui_battle.battle.actions.previews import DryRun
from tui_battle.battle.manager import Battle
from tui_battle.battle.model.battler import Battler
from tui_battle.battle.model.hero import Hero
from tui_battle.battle.players.appraisal import Appraiser
from tui_battle.battle.players.foresight import Foresight, Memory, hurts
from tui_battle.battle.players.player import Player, open_places
from tui_battle.battle.protocol.requests import (
    Answer,
    Cancel,
    ChoiceRequest,
    Choose,
    Command,
    CommandRequest,
    MenuOption,
    open_entries,
)
from tui_battle.battle.targeting import AIMED_SCOPES, candidates
from tui_battle.database.model.records import Item, Skill

ITEM = 2.0
"""What the last of an item costs, in actions. Each spare one makes it cheaper."""
KEPT_FOR_LATER = 0.6
"""A weapon from the bag may do as much in a harder fight."""
BOSS_THRIFT = 0.35
"""Against a boss there is little to save anything for."""
HELPER = 0.85
"""An action given by, or to, another member."""
POOR = 0.8
"""With nothing better than this to do, it looks at what the others could do."""
DIP = 1.0
WORTH_MOVING = 0.4


class Idea(NamedTuple):
    worth: float
    command: Command
    skill: Skill | None = None
    targets: tuple[Battler, ...] = ()


class SmartPlayer(Player):
    """It knows what the screen shows: gauges, intents, previews, and what moves, states and tags do."""

    _sight: Foresight
    _appraiser: Appraiser

    def __init__(self, seed: int = 0, accuracy: float = 1.0) -> None:
        super().__init__(seed, accuracy)
        self._battle: Battle | None = None
        self._moment: tuple[int, int] | None = None
        """The turn and count of actions for which its foresight holds."""
        self._tried: set[str] = set()
        """Tactics used since the last action. Some are free, and it must not go round in circles."""
        self._tried_at: tuple[int, int] | None = None

    def command(self, battle: Battle, request: CommandRequest) -> Answer:
        if not request.actor:
            return Command("fight")
        hero = battle.state.hero(request.actor)
        entries = list(open_entries(battle.menu()))
        if not entries:
            return Command("auto")  # everything is sealed
        with DryRun(battle.state):
            self._look(battle)
            ideas = [idea for entry in entries for idea in self._uses(hero, entry)]
            best = max(ideas, key=_worth, default=Idea(0, Command(entries[0].verb, entries[0].key)))
            if best.worth <= 0 and request.can_cancel and all(entry.verb == "item" for entry in entries):
                return Cancel()
            best = max([best, *self._tactics(hero, entries, ideas, best.worth)], key=_worth)
            if best.skill:
                self._appraiser.move(hero, best.skill, best.targets)
                self._appraiser.promise(hero, best.skill)
            else:
                self._tried.add(best.command.verb)
                self._moment = None
        return best.command

    def choose(self, battle: Battle, request: ChoiceRequest) -> Answer:
        places = open_places(request)
        if request.kind != "upgrade" or not places:
            return super().choose(battle, request)

        def surfeit(place: int) -> float:
            return (
                battle.state.upgrades.get(request.options[place].key, 0)
                + place * 0.3
                + self.dice.random() * 0.5
            )

        return Choose(min(places, key=surfeit))

    def _look(self, battle: Battle) -> None:
        if battle is not self._battle:
            self._battle, self._memory = battle, Memory()
            self._moment = self._tried_at = None
        moment = battle.state.round, battle.action_count
        if moment != self._tried_at:
            self._tried, self._tried_at = set(), moment
        if moment != self._moment:
            self._moment = moment
            self._sight = Foresight(battle, self._memory, self.accuracy)
            self._appraiser = Appraiser(self._sight)
            self._thrift = (
                BOSS_THRIFT if any(foe.alive and foe.enemy.boss for foe in battle.state.foes) else 1
            )

    # Moves

    def _uses(self, hero: Hero, entry: MenuOption) -> Iterator[Idea]:
        if entry.skill:
            ideas = self._aims(hero, entry.skill, entry.verb, entry.key)
            # Spying can be free, so a pointless look would be taken for ever.
            yield from (idea for idea in ideas if idea.worth > 0 or entry.verb != "spy")
        elif entry.verb == "pass":
            rests = (effect for trigger in hero.stats.triggers.get("rest", ()) for effect in trigger.effects)
            yield Idea(self._appraiser.effects(list(rests), hero, hero), Command("pass"))

    def _aims(self, hero: Hero, skill: Skill, verb: str = "", key: str = "") -> Iterator[Idea]:
        appraiser = self._appraiser
        found, price = candidates(hero, skill), self._price(hero, skill)
        aimed = skill.target in AIMED_SCOPES and found
        for targets in [(target,) for target in found] if aimed else [tuple(found)]:
            worth = appraiser.move(hero, skill, targets)
            if isinstance(skill, Item) and hurts(skill) and self._thrift == 1:
                worth *= KEPT_FOR_LATER
            yield Idea(worth - price, Command(verb, key, targets[0].key if aimed else ""), skill, targets)

    def _price(self, hero: Hero, skill: Skill) -> float:
        appraiser, price = self._appraiser, HELPER * max(len(skill.team) - 1, 0)
        if isinstance(skill, Item) and skill.consumable:
            price += self._thrift * ITEM * (0.6 + 0.4 / max(appraiser.battle.state.bag.get(skill.id, 1), 1))
        for pool, amount in costs(hero, skill).items() if skill.cost else ():
            if pool == "hp":
                price -= appraiser.hero_hp(hero, -amount)
            else:
                price += self._thrift * amount * appraiser.price(hero, pool)
        return price

    def _best_of(self, hero: Hero) -> float:
        """What another member could do, without opening its menu."""
        skills = [skill for skill in (hero.attack_skill, *hero.skills()) if not refusal(hero, skill)]
        return max((idea.worth for skill in skills for idea in self._aims(hero, skill)), default=0)

    # Tactics: entries that are no move of the hero's own

    def _tactics(
        self, hero: Hero, entries: list[MenuOption], ideas: list[Idea], best: float
    ) -> Iterator[Idea]:
        battle = self._sight.battle
        for entry in entries:
            command = Command(entry.verb, entry.key)
            if entry.skill or entry.verb in self._tried - {"relay"}:
                continue
            match entry.verb, entry.key:
                case (("swap" | "switch"), "") if best < POOR:
                    yield from self._lead_changes(hero, entry.verb, best)
                case (("swap" | "rotate"), _) if entry.key or entry.verb == "rotate":
                    if (gain := self._reformed(hero, entry)) > WORTH_MOVING:
                        yield Idea(best + gain, command)
                case "relay", key if best < POOR:
                    yield Idea(self._relayed(battle.state.battlers[key]), command)
                case "partner", key:
                    yield Idea(self._partnered(hero, battle.state.actors[key], best), command)
                case "dip", count:
                    yield Idea(_dipped(ideas, int(count)) - DIP * self._thrift * (int(count) - 1), command)

    def _lead_changes(self, hero: Hero, verb: str, best: float) -> Iterator[Idea]:
        """Whoever has something good to do goes first, as it may flip or ground an enemy for this one."""
        battle = self._sight.battle
        for other in battle.state.heroes:
            if (
                other is not hero
                and battle.state.flow.is_free(other)
                and (worth := self._best_of(other)) > best + 0.3
            ):
                command = Command(verb, other.key)
                yield Idea(worth, Command(verb) if battle.refusal(command) else command)

    def _reformed(self, hero: Hero, entry: MenuOption) -> float:
        """Enemies aim at places, so a sturdier member can step into the way of a blow."""
        sight = self._sight
        line = sight.heroes
        if entry.key:
            other = sight.battle.state.battlers[entry.key]
            stand_in: dict[Battler, Battler] = {hero: other, other: hero} if other.alive else {}
        else:
            stand_in = dict(zip(line, line[1:] + line[:1], strict=True))
        blows = [blow._replace(hero=stand_in.get(blow.hero, blow.hero)) for blow in sight.blows]
        return sight.peril(sight.blows) - sight.peril(blows)

    def _relayed(self, receiver: Battler) -> float:
        tired = receiver.tired
        receiver.tired += max(receiver.budget, 0)  # as it will be once its own actions are spent
        try:
            return self._best_of(self._sight.battle.state.actors[receiver.kind]) * HELPER - 0.05
        finally:
            receiver.tired = tired

    def _partnered(self, hero: Hero, newcomer: Hero, best: float) -> float:
        battle = self._sight.battle
        present = battle.state.heroes[-1]
        free = battle.state.party.has("quick_change")
        if hero is not present and free:
            return 0  # the partner can do it for nothing when its own go comes
        now = best if hero is present else self._best_of(present)
        if now >= POOR and not free:
            return 0
        gain = self._best_of(newcomer) - max(now, 0) - 0.2
        if free:
            return now + gain
        return gain * 0.8 * max(min(self._sight.horizon, 3) - (hero is present or present.budget <= 0), 0.5)


def _worth(idea: Idea) -> float:
    return idea.worth


def _dipped(ideas: Iterable[Idea], count: int) -> float:
    """Later items count for half, since the first may leave them less to do."""
    by_item: dict[str, float] = {}
    for idea in ideas:
        if idea.command.verb == "item":
            by_item[idea.command.key] = max(by_item.get(idea.command.key, 0), idea.worth)
    first, *later = sorted(by_item.values(), reverse=True)[:count] or [0]
    return first + sum(later) / 2
