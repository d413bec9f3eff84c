"""A run of a tale, in lines of text."""

from collections.abc import Callable

from tui_battle.battle.manager import Battle
from tui_battle.battle.protocol.requests import Command
from tui_battle.campaign import bot
from tui_battle.campaign.debrief import debrief_of
from tui_battle.campaign.run.requests import Option, RunRequest
from tui_battle.campaign.run.run import Run
from tui_battle.campaign.run.wording import NODE_NAMES, OPENING_NAMES, money, sentences, troop_name
from tui_battle.campaign.session import Session
from tui_battle.database.phrases import listed
from tui_battle.plain.dialogue import Dialogue
from tui_battle.text.explain import explain
from tui_battle.text.explain.topics import pool_in_words

PlayBattle = Callable[[Battle, Callable[[], object]], None]
"""Plays a battle to its end, calling back after each answer."""


def watch_run(dialogue: Dialogue, run: Run, pack: str, fight: Callable[[Battle], None]) -> None:
    """A bot makes the choices. Nothing is saved, so the player's own run and records are untouched."""
    while (request := run.request) is not None:
        _introduce(dialogue, request)
        if request.setup:
            battle = Battle(run.database, request.setup, watched=True)
            fight(battle)
            run.finish_battle(battle)
        else:
            chosen = bot.chosen_option(run)
            if chosen.verb != "continue":
                dialogue.say(f"Chosen: {chosen.label}")
            run.answer(chosen.answer)
    _sum_up(dialogue, run, pack)


def _introduce(dialogue: Dialogue, request: RunRequest) -> None:
    dialogue.say("", request.title, *filter(None, request.text.splitlines()))


def _sum_up(dialogue: Dialogue, run: Run, pack: str) -> None:
    dialogue.say("", "The tale is told." if run.won else "The run is over.")
    dialogue.say(*(f"{label}: {value}" for label, value in run.summary()))
    debrief = debrief_of(run, pack)
    for leg in debrief.route:
        dialogue.say(f"{leg.act}: {', '.join(name or NODE_NAMES[kind] for kind, name in leg.places)}.")
    dialogue.say(*(f"{who}: {what}." for who, what in debrief.build))
    for who, amount, move in debrief.damage:
        dialogue.say(f"{who} dealt {amount}{move and f', most of all with {move}'}.")
    blows = {"Best hit": debrief.best_hit, "Last blow": debrief.last_blow}
    dialogue.say(*(f"{label}: {blow}." for label, blow in blows.items() if blow))
    dialogue.say("", "To send to a friend:", *debrief.to_paste)


class PlainRun:
    """The player makes the choices, and each one is saved."""

    def __init__(self, dialogue: Dialogue, session: Session, run: Run, fight: PlayBattle) -> None:
        self._dialogue, self._session, self._run, self._fight = dialogue, session, run, fight

    def _save_battle(self) -> None:
        self._session.save_battle()
        self._dialogue.say(*self._session.notices())

    def play(self) -> None:
        dialogue, session, run = self._dialogue, self._session, self._run
        while (request := run.request) is not None:
            _introduce(dialogue, request)
            if request.setup:
                battle = session.battle(watched=True)
                dialogue.say(*session.notices())
                self._fight(battle, self._save_battle)
                session.finish_battle()
            elif answer := self._decide(request):
                session.answer(answer)
            dialogue.say(*session.notices())
        _sum_up(dialogue, run, session.pack)

    def _decide(self, request: RunRequest) -> Command | None:
        """None after a visit to the party menu, which may have changed the options."""
        if [option.verb for option in request.options] == ["continue"]:
            return request.options[0].answer
        if request.kind == "map" and not self._run.state.path:
            self._tell_boss()
        if request.kind in ("map", "camp", "shop"):
            self._dialogue.say(*self._status())
        asides: dict[str, Callable[[], object]] = {
            "status": lambda: self._dialogue.say(*self._status()),
            "map": self._tell_map,
        }
        party = (Option("party", "Party", help="Items, equipment and skills."),) * request.can_manage
        option = self._dialogue.pick("Choose.", (*request.options, *party), asides=asides)
        if option and option.verb != "party":
            return option.answer
        self._manage()
        return None

    def _manage(self) -> None:
        dialogue, database = self._dialogue, self._run.database
        while option := dialogue.pick("Party", self._run.party_menu(), can_go_back=True):
            if option.verb == "show":
                shown = option.skill or database.equipment[option.key]
                dialogue.say(option.label, *map(str, explain(database, shown)))
                continue
            self._session.answer(option.answer)
            dialogue.say(*self._session.notices(), *self._status())

    def _status(self) -> list[str]:
        status, word = self._run.status(), self._run.database.terms.word
        lines = []
        for member in status.members:
            parts = [f"{word('level')} {member.level}"]
            parts += [f"{word('hp')} {member.hp}/{member.mhp}"] * member.has_hp
            parts += [f"{word('mp')} {member.mp}/{member.mmp}"] * bool(member.mmp)
            lines.append(f"{member.name}: {', '.join(parts)}.")
        shared = [pool_in_words(pool) for pool in status.pools]
        shared += [f"{word('points')} {status.points_used}/{status.points}"] * bool(status.points)
        return [*lines, f"{', '.join([*shared, money(self._run.database, status.gold)])}."]

    def _tell_map(self) -> None:
        """Each step still ahead, with where each of its places leads."""
        state = self._run.state
        for number, step in list(enumerate(state.map, 1))[len(state.path) :]:
            places = []
            for lane, node in enumerate(step, 1):
                opening = f", {OPENING_NAMES[node.opening]}" if node.opening in OPENING_NAMES else ""
                exits = listed((str(each + 1) for each in node.exits), "or")
                places.append(f"{lane} {NODE_NAMES[node.kind]}{opening}{exits and f' (leads to {exits})'}")
            self._dialogue.say(f"Step {number}: {'; '.join(places)}.")
        self._tell_boss()

    def _tell_boss(self) -> None:
        database, boss = self._run.database, self._run.boss
        self._dialogue.say(
            sentences(f"Boss: {troop_name(database, boss)}", database.troops[boss].description)
        )
