"""The request that each stop of a run makes, worded and with its options."""

from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from tui_battle.campaign.run import wording
from tui_battle.campaign.run.facts import facts_of, meets
from tui_battle.campaign.run.map import Destination
from tui_battle.campaign.run.party_menu import Outfitter
from tui_battle.campaign.run.requests import Option, RunRequest
from tui_battle.campaign.run.rewards import prize
from tui_battle.campaign.run.state import Camp, Fitting, Lesson, Meeting, Reading, RunState, Shop, Spoils
from tui_battle.database.model.records import Database, Skill
from tui_battle.database.model.tale import Act, Choice, Gift
from tui_battle.database.phrases import cost_in_words, times

CONTINUE = Option("continue", "Continue")


def resale_price(database: Database, key: str) -> int:
    return wording.thing(database, key).price // 2


class Menus:
    """Words the requests of one run."""

    def __init__(self, database: Database, state: RunState) -> None:
        self.database, self.state, self.tale = database, state, wording.tale_of(database)

    def told(self, text: str) -> str:
        return text.replace("%1", self.state.name)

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

    def road(self, destination: Destination) -> Option:
        lane, node, subject = destination
        label, help, detail = wording.NODE_NAMES[node.kind], wording.NODE_HELP[node.kind], ""
        if subject and node.kind == "event":
            label += f": {self.told(self.tale.events[subject].name)}"
        elif subject:
            label += f": {wording.troop_name(self.database, subject)}"
            opening = self.state.opening or node.opening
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
        options = (*map(self.offer, stop.prizes), Option("skip", "Take nothing"))
        return RunRequest(
            "reward", "Pick a reward", wording.sentences(bounty, "One of these is yours"), options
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
        wearers = Outfitter(self.database, self.state.party).wearers(stop.piece)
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
            if (price := resale_price(database, key)) > 0
        )
        refusal = "" if sales else "You have nothing to sell."
        options = (
            *(self.ware(key, key in stop.sold) for key in stop.stock),
            Option(
                "open", "Sell", help="Anything in the bag, at half price.", refusal=refusal, children=sales
            ),
            Option("leave", "Leave", help="Back to the road."),
        )
        return RunRequest("shop", "Shop", f"You have {wording.money(database, party.gold)}.", options)

    def ware(self, key: str, sold: bool) -> Option:
        offer, price = self.offer(key), prize(self.database, key).price
        return replace(
            offer,
            verb="buy",
            detail="Sold" if sold else wording.money(self.database, price),
            help=wording.sentences(offer.detail, offer.help),
            refusal="That was the only one." if sold else self.shortfall(Gift(gold=-price)),
        )

    def camp(self, stop: Camp, share: float) -> RunRequest:
        gift = Gift(heal=share)
        rest = Option(
            "rest", "Rest", help=wording.gift_help(self.database, self.state.party, gift), gift=gift
        )
        text = "There is time for one thing." if stop.prizes else "A quiet place to get your breath back."
        return RunRequest("camp", "Camp", text, (rest, *map(self.offer, stop.prizes)))

    def meeting(self, stop: Meeting) -> RunRequest:
        event, facts = self.tale.events[stop.event], facts_of(self.state)
        options = tuple(self.choice(place, choice, facts) for place, choice in enumerate(event.choices))
        return RunRequest("event", self.told(event.name), self.told(event.text), options, event.sprite)

    def choice(self, place: int, choice: Choice, facts: Counter[str]) -> Option:
        barred = self.told(choice.refusal) or "You lack what this needs."
        return Option(
            "choose",
            self.told(choice.label),
            str(place),
            "Gamble" if choice.gamble else "Fight" if choice.fight else "",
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

    def game_over(self) -> RunRequest:
        options = (
            Option(
                "retry", "Retry", help="Fight it again, as you were before. You can change the party first."
            ),
            Option("give_up", "Give up", help="End this run."),
        )
        return RunRequest("game_over", "Game over", self.told(self.tale.game_over), options)
