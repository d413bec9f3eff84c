"""One battle, in lines of text."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from msgspec.structs import replace

from tui_battle.battle.forecast import Press, being_aimed
from tui_battle.battle.manager import Battle
from tui_battle.battle.players import Player
from tui_battle.battle.protocol import events
from tui_battle.battle.protocol.requests import (
    Answer,
    Cancel,
    ChoiceRequest,
    Choose,
    Command,
    CommandRequest,
    MenuEntry,
    NumberRequest,
    Request,
    Target,
    TargetRequest,
    TimeUp,
    TimingRequest,
)
from tui_battle.battle.protocol.timing import automatic
from tui_battle.battle.protocol.views import BattlerView
from tui_battle.database.phrases import counted
from tui_battle.plain.dialogue import Dialogue
from tui_battle.settings import Settings
from tui_battle.text.conditions import states_and_buffs
from tui_battle.text.explain.formulas import PLACES
from tui_battle.text.explain.topics import Inspector, Topic, health, pool_in_words
from tui_battle.text.forecasts import in_a_sentence, outcome_for, standing_in_words
from tui_battle.text.menus import choice_title, menu_entries
from tui_battle.text.narration import ENDINGS, Narrator, Sentence, side_of
from tui_battle.text.plans import orders_given
from tui_battle.text.rule_sets import guide_to

_WAIT = MenuEntry("wait", "Let the timer run out", help="That ends the battle.")
"""There is no clock here, and some battles are only won by holding out."""


class PlainBattle:
    """Plays a watched battle. Action commands go as they do with timing off."""

    def __init__(self, dialogue: Dialogue, battle: Battle, settings: Settings, bot: Player | None) -> None:
        self._dialogue, self._battle, self._bot = dialogue, battle, bot
        self._narrator = Narrator(battle)
        foresight = settings.shows_intents(battle.database.system.show_intents)
        self._inspector = Inspector(battle, foresight, Press(is_automatic=True))
        self._word = battle.database.terms.word
        self._known: set[str] = set()
        self._asides = {
            "status": lambda: dialogue.say(*self._status()),
            "inspect": lambda: self._inspect("Inspect", self._inspector.topics()),
            "rules": lambda: dialogue.say(*guide_to(battle.database).explanation),
        }

    def play(self, answered: Callable[[], object] = lambda: None) -> None:
        battle = self._battle
        self._tell(battle.advance())
        while battle.request is not None:
            if isinstance(battle.request, CommandRequest) and not self._bot:
                self._tell_changes()
            battle.answer(self._bot.decide(battle) if self._bot else self._ask(battle.request))
            answered()
            self._tell(battle.advance())
        self._dialogue.say(ENDINGS[battle.outcome or "abort"] or "The battle is over.")

    def _tell(self, happened: Iterable[events.Event]) -> None:
        say, plain = self._dialogue.say, self._narrator.plain
        for event in happened:
            match event:
                case events.Planning(turn):
                    say("", f"Turn {turn}")
                case events.Said(text, speaker):
                    say(plain(f"{speaker}: {text}" if speaker else text))
                case events.Fell(target) if side_of(target) == "enemy":
                    foe = self._battle.state.battlers[target]
                    if words := self._battle.database.enemies[foe.kind].last_words:
                        say(plain(f"{foe.name}: {words}"))
                case events.TimerSet(seconds) if seconds:
                    say(f"A timer of {counted(seconds, 'second')} starts. It runs out only if you let it.")
            say(*(sentence.text for sentence in self._narrator.tell(event)))

    def _tell_changes(self) -> None:
        """Only what is new, since a screen reader reads every line."""
        status = self._status()
        self._dialogue.say(*(line for line in status if line not in self._known))
        self._known = set(status)

    def _status(self) -> list[str]:
        view = self._battle.view()
        pools = ", ".join(map(pool_in_words, view.pools))
        lines = [
            f"{each.name}: {', '.join(filter(None, self._condition(each))) or 'well'}."
            for each in view.in_play()
        ]
        return lines + [f"{pools}."] * bool(pools) + self._order()

    def _order(self) -> list[str]:
        forecast = self._inspector.round()
        if forecast is None or len(forecast.order) < 2:
            return []
        names = ", ".join(map(self._narrator.name, forecast.order))
        return [f"{'Order' if forecast.order_is_certain else 'One possible order'}: {names}."]

    def _condition(self, view: BattlerView) -> Iterator[str]:
        yield health(view, self._word("hp"))
        if not view.alive:
            return
        if side_of(view.key) == "actor":
            yield f"{self._word('mp')} {view.mp}/{view.mmp}" if view.mmp else ""
            yield f"{self._word('tp')} {view.tp}" if self._battle.database.system.show_tp else ""
            yield "" if view.budget is None else f"{counted(view.budget, 'action')} left"
        yield "in front" if view.front else ""
        yield f"tired {view.tired}" if view.tired else ""
        yield PLACES[view.position] if view.position != "ground" else ""
        yield from (each.in_full for each in states_and_buffs(view, self._battle.database.terms))
        for order in orders_given(self._battle).get(view.key, ()):
            target = order.target and f" on {self._narrator.name(order.target)}"
            yield f"to use {order.skill.name}{target}"
        yield from (f"{fact.label.lower()} {fact.text}" for fact in self._inspector.plans(view))

    def _ask(self, request: Request) -> Answer:
        dialogue, asides = self._dialogue, self._asides
        match request:
            case TimingRequest():
                return automatic(request)
            case CommandRequest(actor, can_cancel):
                title = f"What will {self._battle.state.battlers[actor].name if actor else 'the party'} do?"
                entries = self._worded(menu_entries(self._battle)) + (_WAIT,) * self._battle.timer_running
                entry = dialogue.pick(title, entries, can_cancel, asides)
                if entry is _WAIT:
                    return TimeUp()
                return Command(entry.verb, entry.key) if entry else Cancel()
            case TargetRequest(_, candidates, skill):
                title = f"{skill.name}: on whom?" if skill and skill.name else "Whom?"
                place = dialogue.choose(title, self._targets(request), True, asides)
                return Cancel() if place is None else Target(candidates[place])
            case ChoiceRequest(_, options, can_cancel):
                title = self._narrator.plain(choice_title(self._battle.database, request)) or "Choose."
                place = dialogue.choose(
                    title, self._worded(menu_entries(self._battle, options)), can_cancel, asides
                )
                return Cancel() if place is None else Choose(place)
            case NumberRequest(digits, current):
                most = 10**digits - 1
                return Choose(dialogue.ask_number("A number", 0, most, min(max(current, 0), most)))

    def _worded(self, entries: Sequence[MenuEntry]) -> tuple[MenuEntry, ...]:
        """With a project's control codes resolved."""
        plain = self._narrator.plain
        return tuple(
            replace(
                e, label=plain(e.label), help=plain(e.help), children=e.children and self._worded(e.children)
            )
            for e in entries
        )

    def _targets(self, request: TargetRequest) -> list[MenuEntry]:
        view = self._battle.view()
        healths = {each.key: health(each, self._word("hp")) for each in (*view.party, *view.troop)}
        return [
            MenuEntry(
                "target",
                self._battle.state.battlers[target].name,
                detail=healths.get(target, ""),
                help=self._preview(request, target),
            )
            for target in request.candidates
        ]

    def _preview(self, request: TargetRequest, target: str) -> str:
        """What the move will do in its place in the round, and whose HP after the round that changes."""
        if request.skill is None:
            return ""
        order = request.actor, replace(being_aimed(self._battle), target=target)
        forecast, without = self._inspector.round(order), self._inspector.round()
        if forecast is None or without is None:
            return self._inspector.preview(request.actor, request.skill, target)
        moves = [move for move in forecast.moves_of(request.actor) if move.skill is request.skill]
        reached = [key for move in moves[-1:] for key, impact in move.impacts.items() if impact.hits]
        struck = target if target in reached or not reached else reached[0]
        outcome = outcome_for(self._narrator, forecast, moves[-1], struck) if moves else []
        if struck != target:
            outcome.insert(0, Sentence(f"goes to {self._narrator.name(struck)}"))
        changes = [
            f"{self._narrator.name(key)} {standing_in_words(after, self._word('hp'))}"
            for key, after in forecast.hp.items()
            if after != without.hp.get(key)
        ]
        told = in_a_sentence(outcome) if moves else "its turn will not come"
        return ". ".join(filter(None, [told, f"After the round: {', '.join(changes)}" * bool(changes)]))

    def _inspect(self, title: str, topics: list[Topic]) -> None:
        entries = [MenuEntry("inspect", topic.name, detail=topic.detail) for topic in topics]
        while (place := self._dialogue.choose(title, entries, can_go_back=True)) is not None:
            topic = topics[place]
            self._dialogue.say(*filter(None, [topic.name, topic.description]), *map(str, topic.facts()))
            if children := topic.children():
                self._inspect(f"More on {topic.name}", children)
