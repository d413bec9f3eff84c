"""The party menu: items, equipment, badges, skills and order, with why each can't be picked."""

from collections import Counter

from tui_battle.battle import roster
from tui_battle.battle.model.badges import total_points, used_points
from tui_battle.battle.protocol.requests import RefusedError
from tui_battle.battle.protocol.setup import Member, Party
from tui_battle.campaign.run import wording
from tui_battle.campaign.run.party import displaced, heroes_of
from tui_battle.campaign.run.requests import Option
from tui_battle.database.model.records import Database
from tui_battle.database.phrases import cost_in_words, times


def _branch(
    label: str, children: list[Option], if_empty: str, detail: str = "", help: str = "", about: str = ""
) -> Option:
    """`about` is the actor or the piece that it concerns."""
    return Option("open", label, about, detail, help, "" if children else if_empty, children=tuple(children))


class PartyMenu:
    """Builds the menus for one party as it stands."""

    def __init__(self, database: Database, party: Party) -> None:
        self.database, self.party = database, party
        self.heroes = heroes_of(database, party)
        self.leads = 1 if wording.tale_of(database).lone_lead else 0
        self.spare = [database.equipment[key] for key in party.bag if key in database.equipment]
        self.points, self.used = total_points(database, party), used_points(database, party)

    def options(self) -> tuple[Option, ...]:
        kinds = {piece.kind for piece in self.database.equipment.values()}
        menu = [self.items()]
        if kinds & {"weapon", "armor"}:
            menu.append(self.equipment())
        if "badge" in kinds:
            menu.append(self.badges())
        if kinds & {"relic", "challenge"}:
            menu.append(self.relics())
        menu.append(self.skills())
        if len(self.party.members) > self.leads + 1:
            menu.append(self.order())
        return tuple(menu)

    def name(self, member: Member) -> str:
        return wording.actor_name(self.database, self.party, member.actor)

    def items(self) -> Option:
        rows = []
        for key, count in self.party.bag.items():
            if item := self.database.items.get(key):
                uses = tuple(self.use(key, member) for member in self.party.members)
                refusal = uses[0].refusal if all(use.refusal for use in uses) else ""
                rows.append(
                    Option("open", item.name, key, f"x{count}", item.description, refusal, item, uses)
                )
        return _branch("Items", rows, "The bag is empty.", help="Use something from the bag.")

    def use(self, key: str, member: Member) -> Option:
        hero, refusal = self.heroes[member.actor], ""
        try:
            roster.use_item(self.database, self.party, key, member.actor)
        except RefusedError as error:
            refusal = wording.ITEM_REFUSALS[error.refusal.reason]
        health = f"{self.database.terms.word('hp')} {hero.hp}/{hero.stats.mhp}" if hero.has_hp else ""
        help = self.database.items[key].description
        return Option("use", self.name(member), key, health, help, refusal, target=member.actor)

    def equipment(self) -> Option:
        rows = []
        for member in self.party.members:
            worn = {self.database.equipment[key].slot: key for key in member.equips or () if key}
            slots = [self.slot(member, slot, worn.get(slot, "")) for slot in self.database.system.slots]
            rows.append(_branch(self.name(member), slots, "Nothing can be worn.", about=member.actor))
        return _branch("Equipment", rows, "", help="Change what each member wears.")

    def slot(self, member: Member, slot: str, worn: str) -> Option:
        hero = self.heroes[member.actor]
        fitting = [
            p for p in self.spare if p.kind in ("weapon", "armor") and p.slot == slot and hero.can_wear(p)
        ]
        rows = [self.wear(piece.id, member, piece.name) for piece in fitting]
        label = self.database.system.slots[slot]
        if not worn:
            return _branch(label, rows, "Nothing in the bag fits here.", "None")
        rows.append(self.remove(worn, member, "Take off"))
        help = wording.thing_help(self.database, worn)
        return _branch(label, rows, "", self.database.equipment[worn].name, help, about=worn)

    def badges(self) -> Option:
        rows = []
        for member in self.party.members:
            for key in member.badges:
                piece = self.database.equipment[key]
                detail = f"On {self.name(member)}, {wording.piece_kind(self.database, piece)}"
                rows.append((piece.number, self.remove(key, member, piece.name, detail)))
        rows += [(piece.number, self.spare_badge(piece.id)) for piece in self.spare if piece.kind == "badge"]
        # In the database's order, so that a badge stays under the cursor when it is put on or taken off.
        ordered = [option for _, option in sorted(rows, key=lambda row: row[0])]
        word = self.database.terms.word
        budget = f"{word('points')} {self.used}/{self.points}"
        return _branch(word("badges"), ordered, "You have none yet.", budget, "Put them on or take them off.")

    def spare_badge(self, key: str) -> Option:
        piece, wearers = self.database.equipment[key], self.wearers(key)
        label = times(piece.name, self.party.bag[key])
        if self.leads and wearers:
            return self.wear(key, self.party.members[0], label)
        detail, help = wording.piece_kind(self.database, piece), wording.thing_help(self.database, key)
        refusal = wearers[0].refusal if wearers else "Nobody can wear it."
        return Option("open", label, key, detail, help, refusal, children=wearers)

    def wearers(self, key: str) -> tuple[Option, ...]:
        """An option for each member who could put this piece on."""
        piece = self.database.equipment[key]
        members = self.party.members[:1] if self.leads and piece.kind == "badge" else self.party.members
        able = [member for member in members if piece.is_worn and self.heroes[member.actor].can_wear(piece)]
        return tuple(self.wear(key, member, self.name(member)) for member in able)

    def wear(self, key: str, member: Member, label: str) -> Option:
        database, piece = self.database, self.database.equipment[key]
        help, refusal = wording.thing_help(database, key), ""
        if piece.kind == "badge":
            detail, free = wording.piece_kind(database, piece), self.points - self.used
            if piece.points > free:
                refusal = (
                    f"{database.terms.word('points')}: it takes {piece.points}, and you have {free} free."
                )
        else:
            change = Counter(piece.stats)
            if old := displaced(database, member, piece):
                change.subtract(database.equipment[old].stats)
                help = wording.sentences(help, f"In place of {database.equipment[old].name}")
            detail = wording.stat_changes(database, change)
        return Option("wear", label, key, detail, help, refusal, target=member.actor)

    def remove(self, key: str, member: Member, label: str, detail: str = "") -> Option:
        return Option(
            "remove", label, key, detail, wording.thing_help(self.database, key), target=member.actor
        )

    def relics(self) -> Option:
        rows = [
            Option(
                "show", piece.name, piece.id, piece.kind.title(), wording.thing_help(self.database, piece.id)
            )
            for piece in self.spare
            if not piece.is_worn
        ]
        return _branch("Relics", rows, "You have none yet.", help="They work for as long as you carry them.")

    def skills(self) -> Option:
        rows = []
        for member in self.party.members:
            known = [
                Option("show", s.name, s.id, cost_in_words(self.database, s.cost), s.description, skill=s)
                for s in self.heroes[member.actor].skills()
            ]
            rows.append(_branch(self.name(member), known, "No skills yet.", about=member.actor))
        return _branch("Skills", rows, "", help="Read what each member can do.")

    def order(self) -> Option:
        movable = self.party.members[self.leads :]
        rows = []
        for place, member in enumerate(movable, self.leads + 1):
            others = [
                Option("order", f"Change places with {self.name(other)}", member.actor, target=other.actor)
                for other in movable
                if other is not member
            ]
            rows.append(_branch(self.name(member), others, "", str(place), about=member.actor))
        return _branch("Order", rows, "", help="Choose who goes in front.")
