"""Everything in a battle that can be inspected, with its figures as they stand."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from tui_battle.battle.actions.costs import costs
from tui_battle.battle.forecast import Forecast, Press, forecast_move, forecast_round
from tui_battle.battle.manager import Battle
from tui_battle.battle.model.battler import Battler
from tui_battle.battle.model.foe import Foe
from tui_battle.battle.model.hero import Hero
from tui_battle.battle.protocol.requests import Command, CommandRequest, MenuEntry, TargetRequest
from tui_battle.battle.protocol.verbs import Verb
from tui_battle.battle.protocol.views import BattlerView, BattleView, PoolView, StateView
from tui_battle.database.model.base import PARAMS
from tui_battle.database.model.records import Holder, Skill
from tui_battle.database.phrases import cost_in_words, counted
from tui_battle.text.explain.entries import Fact, explain
from tui_battle.text.explain.formulas import PLACES, percent, spoken
from tui_battle.text.explain.traits import SHARES
from tui_battle.text.forecasts import in_a_sentence, outcome_for, standing_in_words
from tui_battle.text.narration import Narrator
from tui_battle.text.plans import intents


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
    """`foresight` is whether the player is shown intents and previews. `board` is the round that it shows."""

    def __init__(self, battle: Battle, foresight: bool, press: Press, board: Forecast | None = None) -> None:
        self._battle, self._foresight, self._press = battle, foresight, press
        self._round = (len(battle.answers), board) if board else None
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

    def prize(self, entry: MenuEntry) -> Topic | None:
        """A piece of gear that a choice offers."""
        pieces = self._database.equipment if entry.verb in (Verb.WEAR, Verb.TAKE_OFF) else {}
        return self._entry(pieces[entry.key], "") if entry.key in pieces else None

    @property
    def _can_foresee(self) -> bool:
        """While a round plays the battle is ahead of the screen, and a forecast would give that away."""
        return self._foresight and isinstance(self._battle.request, CommandRequest | TargetRequest)

    def round(self, order: tuple[str, Command] | None = None) -> Forecast | None:
        """With the orders given so far and this one. None where it is hidden, or time keeps running."""
        battle = self._battle
        if not self._can_foresee or self._database.system.battle_system != "turns":
            return None
        if order:
            return forecast_round(battle, [order], self._press)
        if not self._round or self._round[0] != len(battle.answers):
            self._round = len(battle.answers), forecast_round(battle, (), self._press)
        return self._round[1]

    def preview(self, user: str, skill: Skill, target: str) -> str:
        """What the skill would do to this target if it were used now."""
        if not self._can_foresee:
            return ""
        forecast = forecast_move(self._battle, user, skill, target, self._press)
        return in_a_sentence(outcome_for(self._narrator, forecast, forecast.moves[0], target))

    def plans(self, view: BattlerView) -> Iterator[Fact]:
        """What it is about to do, what is about to land on it, and where that will leave it."""
        forecast = self.round()
        for intent in (
            intents(view, self._battle.view(), forecast) if self._foresight and view.intents else ()
        ):
            yield Fact("Next", intent.in_words)
        if forecast and (after := forecast.hp.get(view.key)) and after != (view.hp, view.hp):
            yield Fact("After the round", standing_in_words(after, self._database.terms.word("hp")))
        for skill, turns in view.incoming:
            yield Fact("Incoming", f"{skill.name}, in {counted(turns, 'turn')}")

    def _battler(self, view: BattlerView) -> Topic:
        battler = self._battle.state.battlers[view.key]
        description = self._narrator.plain(self._holders(view, battler)[0].description)
        facts, children = (
            partial(self._battler_facts, view, battler),
            partial(self._belongings, view, battler),
        )
        return Topic(view.name, health(view, "").strip(), view.key, description, facts, children, view)

    def _battler_facts(self, view: BattlerView, battler: Battler) -> list[Fact]:
        word, stats = self._database.terms.word, battler.stats
        facts = [Fact(word("hp"), health(view, "").strip())]
        if view.studied:
            # The battle runs ahead of the screen, and may have changed what these rest on.
            shown = view.kind, view.buffs, tuple(held.state for held in view.states)
            is_as_shown = shown == (battler.kind, battler.buffs, battler.states)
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
                Fact("Stats", ", ".join(figures) * is_as_shown),
                Fact("Chances", ", ".join(chances) * is_as_shown),
            ]
        else:
            facts[0] = Fact(word("hp"), "not known until it has been studied")
        facts += [
            Fact("Place", PLACES[view.position] if view.position != "ground" else ""),
            Fact("Tired", str(view.tired) if view.tired else ""),
            *(Fact(held.state.name, self._state_in_full(held)) for held in view.states),
            Fact(
                "Kind",
                ", ".join(spoken(tag) for holder in self._holders(view, battler) for tag in holder.tags),
            ),
            *self.plans(view),
            *(fact for holder in self._holders(view, battler) for fact in explain(self._database, holder)),
        ]
        return [fact for fact in facts if fact.text]

    def _state_in_full(self, held: StateView) -> str:
        stacks = f"{held.stacks} stacks. " * (held.stacks > 1)
        turns = f"{counted(held.turns, 'turn')} left. " if held.turns else ""
        return (stacks + turns + self._narrator.plain(held.state.description)).strip() or "Yes"

    def _belongings(self, view: BattlerView, battler: Battler) -> list[Topic]:
        topics = [self._entry(held.state, "state") for held in view.states]
        if isinstance(battler, Hero):
            skills = dict.fromkeys([battler.attack_skill, *battler.skills()])
            topics += [self._skill(battler, skill) for skill in skills]
            topics += [self._entry(piece, "worn") for piece in (*battler.equips, *battler.badges) if piece]
        elif isinstance(battler, Foe):
            known = self._database.skills
            moves = dict.fromkeys(
                known[each.skill] for each in self._database.enemies[view.kind].actions if each.skill in known
            )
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

    def _holders(self, view: BattlerView, battler: Battler) -> tuple[Holder, ...]:
        """What a battler is, apart from its states and what it wears."""
        return (
            (battler.actor, battler.job)
            if isinstance(battler, Hero)
            else (self._database.enemies[view.kind],)
        )
