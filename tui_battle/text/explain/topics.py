"""Everything in a battle that can be inspected, with its figures as they stand."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from tui_battle.battle.actions.costs import costs
from tui_battle.battle.forecast import forecast_move
from tui_battle.battle.manager import Battle
from tui_battle.battle.model.battler import Battler
from tui_battle.battle.model.foe import Foe
from tui_battle.battle.model.hero import Hero
from tui_battle.battle.protocol.requests import CommandRequest, TargetRequest
from tui_battle.battle.protocol.views import BattlerView, BattleView, PoolView, StateView
from tui_battle.database.model.base import PARAMS
from tui_battle.database.model.records import Holder, Skill
from tui_battle.database.phrases import cost_in_words, counted
from tui_battle.text.explain.entries import Fact, explain
from tui_battle.text.explain.formulas import PLACES, percent, spoken
from tui_battle.text.explain.traits import SHARES
from tui_battle.text.forecasts import in_a_sentence, outcome_for
from tui_battle.text.narration import Narrator


@dataclass(frozen=True)
class Topic:
    """Its facts and children are worked out only when they are looked at."""

    name: str
    detail: str
    subject: str | Skill | Holder
    """A battler's key, or an entry."""
    description: str
    facts: Callable[[], list[Fact]]
    children: Callable[[], list["Topic"]] = list
    figure: BattlerView | None = None


def state_in_words(held: StateView) -> str:
    stacks = f" ×{held.stacks}" if held.stacks > 1 else ""
    return held.state.name + stacks + ("" if held.turns is None else f" ({counted(held.turns, 'turn')})")


def pool_in_words(pool: PoolView) -> str:
    return f"{pool.name} {round(pool.value / pool.unit, 1):g}/{pool.size / pool.unit:g}"


def health(view: BattlerView, word: str) -> str:
    """Exact where the player may know it."""
    if not view.alive:
        return "down"
    if not view.has_hp:
        return ""
    return f"{word} {view.hp}/{view.mhp}" if view.studied else f"{word} ?"


class Inspector:
    """`foresight` is whether the player is shown intents and previews."""

    def __init__(self, battle: Battle, foresight: bool) -> None:
        self._battle, self._foresight = battle, foresight
        self._database = battle.database
        self._narrator = Narrator(battle)

    def topics(self, view: BattleView | None = None) -> list[Topic]:
        """The enemies, the party and the bag. `view` is what is on screen, which the battle runs ahead of."""
        view = view or self._battle.view()
        topics = []
        for each in view.in_play():
            with suppress(KeyError):  # a retry may have taken it away
                topics.append(self._battler(each))
        if items := self._items():
            contents = [Fact(item.name, item.detail) for item in items]
            topics.append(Topic("Bag", "", "bag", "", lambda: contents, lambda: items))
        return topics

    def preview(self, user: str, skill: Skill, target: str) -> str:
        """What the skill would do to this target; empty if it has no figure."""
        if not (self._foresight and isinstance(self._battle.request, CommandRequest | TargetRequest)):
            return ""
        forecast = forecast_move(self._battle, user, skill, target)
        return in_a_sentence(outcome_for(self._narrator, forecast, forecast.moves[0], target))

    def plans(self, view: BattlerView) -> Iterator[Fact]:
        """What it is about to do, and what is about to land on it."""
        for intent in view.intents if self._foresight else ():
            aim = f" at {self._narrator.name(intent.target)}" if intent.target not in ("", view.key) else ""
            yield Fact("Next", intent.skill.name + aim)
        for skill, turns in view.incoming:
            yield Fact("Incoming", f"{skill.name}, in {counted(turns, 'turn')}")

    def _battler(self, view: BattlerView) -> Topic:
        battler = self._battle.state.battlers[view.key]
        description = self._narrator.plain(_holders(battler)[0].description)
        facts, children = (
            partial(self._battler_facts, view, battler),
            partial(self._belongings, view, battler),
        )
        return Topic(view.name, health(view, "").strip(), view.key, description, facts, children, view)

    def _battler_facts(self, view: BattlerView, battler: Battler) -> list[Fact]:
        word, stats = self._database.terms.word, battler.stats
        facts = [Fact(word("hp"), health(view, "").strip())]
        if view.studied:
            figures = [
                f"{word(param)} {value}{f' ({stage * 25:+}%)' if stage else ''}"
                for param, value, stage in list(zip(PARAMS, stats.params, view.buffs, strict=True))[2:]
                if value or stage
            ]
            chances = [
                f"{name} {percent(share)}"
                for key, name in SHARES.items()
                if (share := getattr(stats, key)) != (1 if key == "hit" else 0)
            ]
            facts += [
                Fact(word("mp"), f"{view.mp}/{view.mmp}" if view.mmp else ""),
                Fact(word("tp"), str(view.tp) if self._database.system.show_tp else ""),
                Fact("Stats", ", ".join(figures)),
                Fact("Chances", ", ".join(chances)),
            ]
        else:
            facts[0] = Fact(word("hp"), "not known until it has been studied")
        facts += [
            Fact("Place", PLACES[view.position] if view.position != "ground" else ""),
            Fact("Tired", str(view.tired) if view.tired else ""),
            Fact("States", ", ".join(map(state_in_words, view.states))),
            Fact("Kind", ", ".join(spoken(tag) for holder in _holders(battler) for tag in holder.tags)),
            *self.plans(view),
            *(fact for holder in _holders(battler) for fact in explain(self._database, holder)),
        ]
        return [fact for fact in facts if fact.text]

    def _belongings(self, view: BattlerView, battler: Battler) -> list[Topic]:
        topics = [self._entry(held.state, "state") for held in view.states]
        if isinstance(battler, Hero):
            skills = dict.fromkeys([battler.attack_skill, *battler.skills()])
            topics += [self._skill(battler, skill) for skill in skills]
            topics += [self._entry(piece, "worn") for piece in (*battler.equips, *battler.badges) if piece]
        elif isinstance(battler, Foe):
            known = self._database.skills
            moves = dict.fromkeys(known[each.skill] for each in battler.enemy.actions if each.skill in known)
            topics += [self._skill(battler, skill) for skill in moves]
        return topics

    def _items(self) -> list[Topic]:
        items = self._database.items
        return [
            self._entry(items[key], f"×{count}")
            for key, count in self._battle.state.bag.items()
            if key in items
        ]

    def _entry(self, entry: Skill | Holder, detail: str) -> Topic:
        description = self._narrator.plain(entry.description)
        return Topic(entry.name, detail, entry, description, partial(explain, self._database, entry))

    def _skill(self, user: Battler, skill: Skill) -> Topic:
        cost = cost_in_words(self._database, costs(user, skill))

        def facts() -> list[Fact]:
            previews = [
                Fact(f"On {self._battle.state.battlers[target].name}", self.preview(user.key, skill, target))
                for target in self._battle.candidates(user.key, skill)
            ]
            usual = [fact for fact in explain(self._database, skill) if fact.label != "Cost"]
            return [fact for fact in (Fact("Cost", cost), *usual, *previews) if fact.text]

        return Topic(skill.name, cost, skill, self._narrator.plain(skill.description), facts)


def _holders(battler: Battler) -> tuple[Holder, ...]:
    """What a battler is, apart from its states and what it wears."""
    if isinstance(battler, Hero):
        return battler.actor, battler.job
    return (battler.enemy,) if isinstance(battler, Foe) else ()
