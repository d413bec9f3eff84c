"""The request that each stop of a run makes, worded and with its options."""

from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from tui_battle.campaign.run import rewards, wording
from tui_battle.campaign.run.facts import facts_of, hold, meets
from tui_battle.campaign.run.fights import opening_of
from tui_battle.campaign.run.map import Destination
from tui_battle.campaign.run.party import belongings, open_forks
from tui_battle.campaign.run.party_menu import PartyMenu
from tui_battle.campaign.run.relics import rules_in_force
from tui_battle.campaign.run.requests import Option, RunRequest
from tui_battle.campaign.run.rewards import prize
from tui_battle.campaign.run.state import Camp, Fitting, Lesson, Meeting, Reading, RunState, Shop, Spoils
from tui_battle.database.model.records import Database, Equipment, Skill
from tui_battle.database.model.tale import CONDITION, Act, Choice, Gift
from tui_battle.database.phrases import cost_in_words, times

CONTINUE = Option("continue", "Continue")


class Menus:
    """Words the requests of one run."""

    def __init__(self, database: Database, state: RunState) -> None:
        self.database, self.state, self.tale = database, state, wording.tale_of(database)

    def told(self, text: str) -> str:
        return self.paragraphs(text).replace("%1", self.state.name)

    def paragraphs(self, text: str) -> str:
        """Without those whose condition does not hold."""
        if not CONDITION.search(text):
            return text
        facts, kept = facts_of(self.state), []
        for paragraph in text.split("\n\n"):
            if hold(CONDITION.findall(paragraph), facts):
                kept.append(CONDITION.sub("", paragraph))
        return "\n\n".join(kept)

    def reading(self, stop: Reading) -> RunRequest:
        return RunRequest(stop.kind, self.told(stop.title), self.told(stop.text), (CONTINUE,), stop.sprite)

    def lesson(self, stop: Lesson) -> RunRequest:
        options = (
            Option("fight", "Try it", help="A practice fight. Nothing can be lost in it."),
            Option("skip", "Skip it", help="Go straight on. You miss nothing but the lesson."),
        )
        return RunRequest("lesson", self.told(stop.title), self.told(stop.text), options, stop.sprite)

    def map(self, act: Act, destinations: Iterable[Destination]) -> RunRequest:
        return RunRequest("map", act.name, "Where next?", tuple(map(self.road, destinations)))

    def name_of(self, destination: Destination) -> str:
        _, node, subject = destination
        if subject and node.kind == "event":
            return self.told(self.tale.events[subject].name)
        return wording.troop_name(self.database, subject) if subject else ""

    def road(self, destination: Destination) -> Option:
        lane, node, subject = destination
        label, help, detail = wording.NODE_NAMES[node.kind], wording.NODE_HELP[node.kind], ""
        if subject:
            label += f": {self.name_of(destination)}"
        if subject and node.kind != "event":
            opening = opening_of(self.database, self.state, node.opening)
            detail = wording.OPENING_NAMES.get(opening, "")
            help = wording.sentences(
                wording.troop_roll(self.database, subject),
                wording.OPENING_HELP.get(opening, ""),
                "It pays double" if node.opening == "enemy" else help,
            )
        return Option("go", label, str(lane), detail, help)

    def spoils(self, stop: Spoils) -> RunRequest:
        bounty = (
            f"Beating the ambush pays {wording.money(self.database, stop.bounty)} more" if stop.bounty else ""
        )
        rerolls = self.reroll(stop, "Other prizes, in place of these.") if stop.source else ()
        options = (*map(self.offer, stop.prizes), *rerolls, Option("skip", "Take nothing"))
        title = "A new level" if stop.source == "level" else "Pick a reward"
        return RunRequest("reward", title, wording.sentences(bounty, "One of these is yours"), options)

    def reroll(self, stop: Shop | Spoils, help: str) -> tuple[Option, ...]:
        if not self.tale.reroll_price:
            return ()
        price = rewards.reroll_price(self.database, self.state, stop)
        cost, refusal = wording.money(self.database, price), self.shortfall(Gift(gold=-price))
        return (
            Option("reroll", "Reroll", detail=cost, help=f"{help} Each reroll costs more.", refusal=refusal),
        )

    def offer(self, key: str) -> Option:
        database, party, reward = self.database, self.state.party, prize(self.database, key)
        skill: Skill | None = None
        if key in self.tale.rewards:
            detail, help = "", self.told(reward.description) or wording.gift_help(database, party, reward)
        elif piece := database.equipment.get(key):
            detail, help = wording.piece_kind(database, piece), wording.thing_help(database, key)
            if piece.kind == "badge":
                detail = f"{database.terms.word('badge')}, {piece.points} {database.terms.word('points')}"
        elif skill := database.items.get(key):
            detail, help = f"Item, {party.bag.get(key) or 'none'} in the bag", skill.description
        else:
            [(actor, skill_id)] = reward.skills.items()
            skill = database.skills[skill_id]
            kind = f"Skill for {wording.actor_name(database, party, actor)}"
            detail = ", ".join(filter(None, [kind, cost_in_words(database, skill.cost)]))
            help = skill.description
        return Option("take", self.told(reward.name), key, detail, help, skill=skill, gift=reward)

    def fitting(self, stop: Fitting) -> RunRequest:
        wearers = PartyMenu(self.database, self.state.party).wearers(stop.piece)
        # When nobody can wear it the cursor starts here, so this is where to say why.
        refusal = wearers[0].refusal if wearers and all(each.refusal for each in wearers) else ""
        later = wording.sentences(refusal, "It can be put on later, from the party menu")
        keep = Option("skip", "Keep it in the bag", help=later)
        title = f"Who wears {self.database.equipment[stop.piece].name}?"
        return RunRequest("wear", title, wording.thing_help(self.database, stop.piece), (*wearers, keep))

    def shop(self, stop: Shop) -> RunRequest:
        database, party = self.database, self.state.party
        sales = tuple(
            Option(
                "sell",
                times(wording.thing(database, key).name, count),
                key,
                wording.money(database, price),
                wording.thing_help(database, key),
            )
            for key, count in party.bag.items()
            if (price := rewards.resale_price(database, key)) > 0
        )
        refusal = "" if sales else "You have nothing to sell."
        owned = (database.equipment.get(key) for key in belongings(party))
        upgrades = tuple(self.upgrade(piece) for piece in owned if piece and piece.upgrade)
        upgrading = Option("open", "Upgrade", help="Have a piece of your gear improved.", children=upgrades)
        options = (
            *(self.ware(key, key in stop.sold) for key in stop.stock),
            *([upgrading] if upgrades else []),
            *self.reroll(stop, "Other stock, in place of this."),
            Option(
                "open", "Sell", help="Anything in the bag, at half price.", refusal=refusal, children=sales
            ),
            Option("leave", "Leave", help="Back to the road."),
        )
        return RunRequest("shop", "Shop", f"You have {wording.money(database, party.gold)}.", options)

    def ware(self, key: str, sold: bool) -> Option:
        offer = self.offer(key)
        price = rewards.price(self.database, self.state, prize(self.database, key).price)
        return replace(
            offer,
            verb="buy",
            detail="Sold" if sold else wording.money(self.database, price),
            help=wording.sentences(offer.detail, offer.help),
            refusal="That was the only one." if sold else self.shortfall(Gift(gold=-price)),
        )

    def upgrade(self, piece: Equipment) -> Option:
        database, price = self.database, rewards.upgrade_price(self.database, self.state, piece)
        becomes = f"Becomes {database.equipment[piece.upgrade].name}"
        help = wording.sentences(becomes, wording.thing_help(database, piece.upgrade))
        refusal = self.shortfall(Gift(gold=-price))
        return Option("upgrade", piece.name, piece.id, wording.money(database, price), help, refusal)

    def forks(self) -> tuple[Option, ...]:
        """A line for each skill that can be forked, which opens its forks."""
        database, party = self.database, self.state.party
        if not rules_in_force(database, party).training:
            return ()
        forks = open_forks(database, party)
        by_skill: dict[str, list[Skill]] = {}
        for fork in forks:
            by_skill.setdefault(fork.replaces, []).append(fork)
        rows = []
        for key, ways in by_skill.items():
            base = database.skills[key]
            who = ", ".join(wording.actor_name(database, party, actor) for actor in forks[ways[0]])
            options = tuple(
                Option(
                    "fork", way.name, way.id, cost_in_words(database, way.cost), way.description, skill=way
                )
                for way in ways
            )
            help = wording.sentences(base.description, f"Becomes {' or '.join(way.name for way in ways)}")
            rows.append(Option("open", base.name, key, who, help, skill=base, children=options))
        help = "Turn one skill into a better one, for good."
        return (Option("open", "Train", help=help, children=tuple(rows)),) if rows else ()

    def camp(self, stop: Camp, gift: Gift) -> RunRequest:
        rest = Option(
            "rest", "Rest", help=wording.gift_help(self.database, self.state.party, gift), gift=gift
        )
        others = (*self.forks(), *map(self.offer, stop.prizes))
        text = "There is time for one thing." if others else "A quiet place to get your breath back."
        return RunRequest("camp", "Camp", text, (rest, *others))

    def meeting(self, stop: Meeting) -> RunRequest:
        event, facts = self.tale.events[stop.event], facts_of(self.state)
        options = tuple(
            self.choice(place, choice, facts)
            for place, choice in enumerate(event.choices)
            if hold(choice.only, facts)
        )
        return RunRequest("event", self.told(event.name), self.told(event.text), options, event.sprite)

    def choice(self, place: int, choice: Choice, facts: Counter[str]) -> Option:
        barred = self.told(choice.refusal) or "You lack what this needs."
        return Option(
            "choose",
            self.told(choice.label),
            str(place),
            "Gamble" if choice.gamble else "Timing" if choice.game else "Fight" if choice.fight else "",
            self.told(wording.choice_hint(self.database, self.state.party, choice)),
            self.shortfall(choice) if meets(choice.needs, facts) else barred,
            gift=choice,
        )

    def shortfall(self, price: Gift) -> str:
        party = self.state.party
        if party.gold < -price.gold:
            return f"You need {wording.money(self.database, -price.gold - party.gold)} more."
        for key, count in price.items.items():
            if party.bag.get(key, 0) < -count:
                return f"You need {times(wording.thing(self.database, key).name, -count)} in the bag."
        return ""

    def game_over(self, retries: int | None) -> RunRequest:
        options = (
            Option(
                "retry",
                "Retry",
                detail="" if retries is None else f"{retries or 'None'} left",
                help="Fight it again, as you were before. To change gear or use items, open Party first.",
                refusal="This run has no retries left." if retries == 0 else "",
            ),
            Option("give_up", "Give up", help="End this run."),
        )
        return RunRequest("game_over", "Game over", self.told(self.tale.game_over), options)
