"""A run of a tale, played as a battle is: a request waits, and an answer moves it on."""

from collections import Counter
from typing import Self

from msgspec.structs import replace

from tui_battle.battle.manager import Battle
from tui_battle.battle.protocol.requests import Command, IllegalAnswerError
from tui_battle.battle.protocol.revisions import REVISION
from tui_battle.campaign.run import fights, party, rewards, wording
from tui_battle.campaign.run.facts import battle_facts, facts_of, hold
from tui_battle.campaign.run.map import Destination, boss_of, destinations, draw_map
from tui_battle.campaign.run.menus import Menus
from tui_battle.campaign.run.party_menu import PartyMenu
from tui_battle.campaign.run.relics import rules_in_force
from tui_battle.campaign.run.requests import Option, RunRequest, leaves
from tui_battle.campaign.run.state import (
    ActEnd,
    Camp,
    Cue,
    Fight,
    Fitting,
    GameOver,
    Lesson,
    Meeting,
    NewLevel,
    Reading,
    RunState,
    Shop,
    Spoils,
    Stop,
)
from tui_battle.campaign.run.status import Status, status_of, summary_of
from tui_battle.campaign.start import Start, challenges, checked
from tui_battle.database.model.records import Database
from tui_battle.database.model.tale import Act, Difficulty, Gift, Moment, Result, Scene, StartingKit


class Run:
    """The rules of a run. All that it remembers is in `state`."""

    def __init__(self, database: Database, state: RunState) -> None:
        self.database, self.state, self.tale = database, state, wording.tale_of(database)
        self.request: RunRequest | None = None
        self._menus = Menus(database, state)
        self._go_on()

    @classmethod
    def begin(cls, database: Database, start: Start, name: str = "") -> Self:
        tale = wording.tale_of(database)
        start = checked(tale, start)
        name = wording.tidy_name(database, name, start.kit)
        kit = tale.kits.get(start.kit, StartingKit(name=""))
        kit = replace(kit, bag=kit.bag | dict.fromkeys(challenges(tale, start), 1))
        state = RunState(
            seed=start.seed,
            difficulty=start.difficulty,
            name=name,
            party=party.first_party(database, tale, kit, name),
            revision=REVISION,
            kit=start.kit,
            rung=start.rung,
            locked=start.locked,
        )
        state.count("daily", int(start.daily))
        if tale.opening:
            state.agenda.append(Reading("opening", tale.title, tale.opening))
        return cls(database, state)

    @property
    def over(self) -> bool:
        return self.state.over

    @property
    def won(self) -> bool:
        return "won" in self.state.tally

    @property
    def act(self) -> Act:
        return list(self.tale.acts.values())[self.state.act]

    @property
    def difficulty(self) -> Difficulty:
        chosen: Difficulty = getattr(self.tale, self.state.difficulty)
        return chosen

    @property
    def boss(self) -> str:
        """The troop at the end of this act."""
        return boss_of(self.act, self.state)

    @property
    def camp_rest(self) -> float:
        """The share that resting at a camp gives back."""
        return self._rest(self.difficulty.rest).heal

    @property
    def retries_left(self) -> int | None:
        """None if there is no limit."""
        if self.difficulty.retries is None:
            return None
        allowed = self.difficulty.retries + rules_in_force(self.database, self.state.party).retries
        return max(allowed - self.state.tally.get("retries", 0), 0)

    def downfall(self) -> str:
        """How a lost run ended, in words."""
        return f"Fell to {wording.troop_name(self.database, self.state.ended_by)} in {self.act.name}."

    def facts(self) -> Counter[str]:
        return facts_of(self.state)

    def status(self) -> Status:
        return status_of(self.database, self.state.party)

    def summary(self) -> tuple[tuple[str, str], ...]:
        return summary_of(self.database, self.state, self.facts())

    def party_menu(self) -> tuple[Option, ...]:
        return PartyMenu(self.database, self.state.party).options()

    def answer(self, answer: Command) -> None:
        """Take the answer of one of the request's options, or of the party menu's."""
        if self.request is None:
            raise IllegalAnswerError("The run is over.")
        if _is_offered(answer, self.request.options):
            self._decide(answer)
            self.state.party = party.settled(self.database, self.state.party)
        elif self.request.can_manage and _is_offered(answer, self.party_menu()):
            self._manage(answer)
        else:
            raise IllegalAnswerError("That is not one of the choices here.")
        self._go_on()

    def finish_battle(self, battle: Battle) -> None:
        """Take the result of the battle that the request asked for."""
        if self.request is None or battle.setup != self.request.setup or not battle.over:
            raise IllegalAnswerError("That is not the battle that the run is waiting for, fought to its end.")
        state, fight = self.state, self.state.agenda[0]
        assert isinstance(fight, Fight)
        if fight.kind == "lesson":
            del state.agenda[0]
        elif fight.kind == "game":
            state.count(f"beat:{fight.troop}", int(battle.outcome == "victory"))
            state.agenda[:1] = self._after(fight, battle)
        else:
            for fact, amount in battle_facts(battle).items():
                state.count(fact, int(amount))
            fights.note_blows(state.log, battle)
            if battle.game_over or battle.outcome == "timeout":
                state.agenda.insert(0, GameOver())
            else:
                state.agenda[:1] = self._after(fight, battle)
        self._go_on()

    def _go_on(self) -> None:
        """Pass whatever asks nothing, and word the next request."""
        state = self.state
        if not state.map:
            self._begin_act()
        while state.agenda:
            match state.agenda[0]:
                case Cue(scene=place):
                    state.agenda[:1] = self._play(self.act.scenes[place])
                case NewLevel():
                    state.agenda[:1] = self._offer(Spoils((), source="level"))
                case ActEnd():
                    del state.agenda[0]
                    self._end_act()
                case Fitting(piece=piece) if piece not in state.party.bag:
                    del state.agenda[0]
                case _:
                    break
        self.request = None if state.over else self._ask()

    def _ask(self) -> RunRequest:
        menus = self._menus
        match self.state.agenda[0] if self.state.agenda else None:
            case Reading() as reading:
                return menus.reading(reading)
            case Lesson() as lesson:
                return menus.lesson(lesson)
            case Fight() as fight:
                setup = fights.setup_of(self.database, self.state, fight, self.difficulty)
                return RunRequest("battle", wording.troop_name(self.database, fight.troop), setup=setup)
            case GameOver():
                return menus.game_over(self.retries_left)
            case Spoils() as spoils:
                return menus.spoils(spoils)
            case Fitting() as fitting:
                return menus.fitting(fitting)
            case Shop() as shop:
                return menus.shop(shop)
            case Camp() as camp:
                return menus.camp(camp, self._rest(self.difficulty.rest))
            case Meeting() as meeting:
                return menus.meeting(meeting)
        return menus.map(self.act, self.destinations())

    def _decide(self, answer: Command) -> None:
        database, state = self.database, self.state
        following: list[Stop] = []
        match state.agenda.pop(0) if state.agenda else None, answer.verb:
            case None, _:
                following = self._travel(int(answer.key))
            case Reading(kind="ending"), _:
                state.over = True
            case Lesson(troop=troop), "fight":
                following = [Fight(troop, "lesson")]
            case GameOver(), "retry":
                state.count("retries")
            case GameOver(), "give_up":
                state.over = True
                state.ended_by = next(stop.troop for stop in state.agenda if isinstance(stop, Fight))
            case _, "take":
                following = self._take(answer.key)
            case Fitting(), "wear":
                self._manage(answer)
            case Shop() as shop, "buy":
                following = self._buy(shop, answer.key)
            case Shop() as shop, "sell":
                price = rewards.resale_price(database, answer.key)
                state.party = party.stocked(state.party, {answer.key: -1}, price)
                following = [shop]
            case Shop() as shop, "upgrade":
                self._pay(rewards.upgrade_price(database, state, database.equipment[answer.key]))
                state.party = party.upgraded(database, state.party, answer.key)
                following = [shop]
            case Shop() | Spoils() as stop, "reroll":
                self._pay(rewards.reroll_price(database, state, stop))
                again = replace(stop, rerolls=stop.rerolls + 1)
                following = [self._stocked(again)] if isinstance(again, Shop) else self._offer(again)
            case Camp(), "fork":
                knowers = party.open_forks(database, state.party)[database.skills[answer.key]]
                self._give(Gift(skills=dict.fromkeys(knowers, answer.key)))
                state.count("forks")
            case Camp(), "rest":
                state.count("rests")
                self._give(self._rest(self.difficulty.rest))
            case Meeting(event=event), _:
                following = self._choose(event, int(answer.key))
        state.agenda[:0] = following

    def _manage(self, answer: Command) -> None:
        self.state.party = party.managed(self.database, self.state.party, answer)
        self.state.count("items_used", int(answer.verb == "use"))

    def _begin_act(self) -> None:
        state, act = self.state, self.act
        state.path = []
        state.map = draw_map(act, state.dice("map"))
        state.agenda += [Reading("act", act.name, act.intro), *self._cues("start")]

    def _end_act(self) -> None:
        state = self.state
        state.count("acts")
        if self._is_last_act():
            state.count("won")
            state.agenda.append(Reading("ending", self.tale.title, self.tale.ending))
        else:
            state.act += 1
            self._give(self._rest(self.difficulty.act_rest))
            self._begin_act()

    def _rest(self, share: float) -> Gift:
        return Gift(heal=min(share * rules_in_force(self.database, self.state.party).rest, 1))

    def _is_last_act(self) -> bool:
        return self.state.act + 1 == len(self.tale.acts)

    def _cues(self, moment: Moment) -> list[Stop]:
        return [Cue(place) for place, scene in enumerate(self.act.scenes) if scene.at == moment]

    def destinations(self) -> list[Destination]:
        """Where the party can go, while it is on the map."""
        return destinations(self.tale, self.act, self.state, self.facts())

    def _travel(self, lane: int) -> list[Stop]:
        state = self.state
        destination = next(found for found in self.destinations() if found.lane == lane)
        state.path.append(lane)
        stops = self._arrive(destination)
        is_boss = len(state.path) == len(state.map)
        if is_boss:
            stops = [*self._cues("before_boss"), *stops, *self._cues("end"), ActEnd()]
        if len(state.path) == max(1, len(state.map) // 2):
            stops = [*self._cues("middle"), *stops] if is_boss else [*stops, *self._cues("middle")]
        return stops

    def _arrive(self, destination: Destination) -> list[Stop]:
        database, state, act = self.database, self.state, self.act
        _, node, subject = destination
        state.log.route.append((state.act, node.kind, self._menus.name_of(destination)))
        if node.kind == "shop":
            return [self._stocked(Shop(()))]
        if node.kind == "camp":
            training = act.training if rules_in_force(database, state.party).training else ()
            return [Camp(rewards.deal(database, state, rewards.CAMP_TRAINING, training))]
        if not subject:
            return [Reading("story", act.name, "The road is quiet today.")]
        if node.kind == "event":
            state.met.append(f"event:{subject}")
            state.count("events")
            return [Meeting(subject)]
        state.met.append(f"troop:{subject}")
        return [Fight(subject, node.kind, node.opening)]

    def _after(self, fight: Fight, battle: Battle) -> list[Stop]:
        database, state = self.database, self.state
        before, level = state.party, self.facts()["level"]
        rules = rules_in_force(database, before)
        if not database.troops[fight.troop].party:
            healing = 0 if fight.kind == "game" else self.difficulty.healing * rules.healing
            state.party = party.recovered(database, battle.party_after(), healing)
            state.opening = state.opening if fight.kind == "game" else ""
        if battle.outcome != "victory" or (fight.kind == "boss" and self._is_last_act()):
            return []
        state.count("elites", int(fight.kind == "elite"))
        pay = battle.rewards.gold if battle.rewards else 0
        bounty = round(pay * rules.gold) if fight.opening == "enemy" else 0
        state.party = party.stocked(state.party, {}, bounty + round(pay * rules.gold) - pay)
        levels = range(level + 1, self.facts()["level"] + 1) if self.tale.level_rewards else ()
        source = fight.kind if fight.kind in ("fight", "elite", "boss") else ""
        return [*map(NewLevel, levels), *self._offer(Spoils(fight.prizes, bounty, source))]

    def _offer(self, stop: Spoils) -> list[Stop]:
        prizes = rewards.spoils(self.database, self.state, self.act, stop)
        return [replace(stop, prizes=prizes)] if prizes else []

    def _stocked(self, shop: Shop) -> Shop:
        return replace(shop, stock=rewards.stock(self.database, self.state, self.act, shop), sold=())

    def _pay(self, price: int) -> None:
        self.state.party = party.stocked(self.state.party, {}, -price)
        self.state.count("spent", price)

    def _give(self, gift: Gift) -> list[Stop]:
        """Returns the question of who wears each new piece, where anyone can."""
        state = self.state
        state.party = party.given(self.database, state.party, gift)
        state.opening = gift.opening or state.opening
        if gift.flag:
            state.count(f"flag:{gift.flag}")
        pieces = [key for key, count in gift.items.items() if count > 0 and key in self.database.equipment]
        state.count("relics", sum(self.database.equipment[key].kind == "relic" for key in pieces))
        return [Fitting(key) for key in pieces if PartyMenu(self.database, state.party).wearers(key)]

    def _take(self, key: str) -> list[Stop]:
        self.state.taken.append(key)
        return self._give(rewards.prize(self.database, key))

    def _buy(self, shop: Shop, key: str) -> list[Stop]:
        self._pay(rewards.price(self.database, self.state, rewards.prize(self.database, key).price))
        return [*self._take(key), shop if key in self.act.supplies else replace(shop, sold=(*shop.sold, key))]

    def _choose(self, key: str, place: int) -> list[Stop]:
        event = self.tale.events[key]
        choice = event.choices[place]
        results: list[Result] = [choice]
        if choice.gamble:
            results += self.state.dice(f"{key}/{place}").choices(
                choice.gamble, [r.weight for r in choice.gamble]
            )
        return self._happen(event.name, event.sprite, *results)

    def _play(self, scene: Scene) -> list[Stop]:
        if not hold(scene.only, self.facts()) or scene.boss not in ("", self.boss):
            return []
        if scene.lesson:
            return [Lesson(scene.name, scene.text, scene.sprite, scene.fight), *self._give(scene)]
        return self._happen(scene.name, scene.sprite, scene)

    def _happen(self, title: str, sprite: str, *results: Result | Scene) -> list[Stop]:
        """Tell what has happened and what it gave; then come fittings, and fights."""
        changes = wording.sentences(*(wording.gift_help(self.database, self.state.party, r) for r in results))
        told = (self._menus.paragraphs(result.text) for result in results)
        text = "\n\n".join(part for part in (*told, changes) if part)
        stops: list[Stop] = [Reading("story", title, text, sprite)] if text else []
        for result in results:
            stops += self._give(result)
        for result in results:
            if result.fight:
                self.state.met.append(f"troop:{result.fight}")
                is_game = isinstance(result, Result) and result.game
                stops.append(Fight(result.fight, "game" if is_game else "story", prizes=result.prizes))
        return stops


def _is_offered(answer: Command, options: tuple[Option, ...]) -> bool:
    """Raises with the reason if it is there but can't be picked."""
    for option in leaves(options):
        if option.answer == answer:
            if option.refusal:
                raise IllegalAnswerError(option.refusal)
            return True
    return False
