"""The options that decide which battles are played, checked and turned into matchups."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import chain
from typing import Any, NamedTuple, Self

import typer

from tui_battle.battle.protocol.setup import Opening
from tui_battle.cli.balancing.parsing import bag_in, ban_named, equips_in, switches_in, variables_in
from tui_battle.cli.ids import actors_named, in_list, troops_named
from tui_battle.database.model.base import Record
from tui_battle.database.model.records import Database
from tui_battle.lab.line_up import MAX_TURNS, USUAL_ACCURACY, LineUp, UnwearableError
from tui_battle.lab.matchup import Matchup
from tui_battle.lab.trust.causes import Trust, fact_name
from tui_battle.lab.trust.reach import ANY_ID, BAG, Fact, Walker
from tui_battle.lab.without import assets_of
from tui_battle.shell import command_pieces


class Plan(NamedTuple):
    """As they were typed, so that they serve two versions of the content, and can be typed again."""

    pack: str
    chapter: str | None = None
    troop: str = "all"
    gauntlet: bool = False
    levels: tuple[int | None, ...] = (None,)
    party: str | None = None
    equip: str | None = None
    bag: str | None = None
    switch: str | None = None
    variable: str | None = None
    without: str | None = None
    opening: Opening | None = None
    policy: str | None = None
    accuracy: float | None = None
    seed: int = 0
    roll: float | None = None
    max_turns: int | None = None

    @classmethod
    def of(cls, options: Mapping[str, Any], levels: Iterable[int | None]) -> Self:
        """From those of a command's options that it has a field for."""
        return cls(levels=tuple(levels), **{name: options[name] for name in cls._fields if name in options})

    def troops(self, trust: Trust) -> list[str]:
        everyone = trust.author_file.chapters[self.chapter].troop_ids if self.chapter else None
        named = everyone if self.troop.strip().lower() == "all" else in_list(self.troop)
        troops = troops_named(trust.database, named)
        return list(troops if self.gauntlet else dict.fromkeys(troops))

    def line_up(self, database: Database) -> LineUp:
        return LineUp(
            actors=actors_named(database, self.party),
            equips=equips_in(self.equip, database),
            bag=None if self.bag is None else bag_in(self.bag, database),
            switches=switches_in(self.switch, database),
            variables=variables_in(self.variable, database),
            opening=self.opening or "normal",
            roll=self.roll,
            max_turns=self.max_turns or MAX_TURNS,
            chapter=self.chapter or "",
        )

    def usual_policy(self, database: Database) -> str:
        """`smart` is slow over a project's many troops and skills, but `auto` never opens the bag."""
        has_bag = self.chapter or bag_in(self.bag or "", database)
        return "auto" if database.system.rpg_maker and not has_bag else "smart"

    def matchups(self, trust: Trust, troops: list[str]) -> list[Matchup]:
        """One for each troop at each level, or in a gauntlet, one for each level."""
        database, line_up = trust.database, self.line_up(trust.database)
        policy = self.policy or self.usual_policy(database)
        accuracy = USUAL_ACCURACY if self.accuracy is None else self.accuracy

        def made(line_up: LineUp) -> list[Matchup]:
            return [
                replace(line_up, level=level).matchup(
                    database, row, trust.author_file, policy, accuracy, self.seed
                )
                for row in ([troops] if self.gauntlet else [[troop] for troop in troops])
                for level in self.levels
            ]

        try:
            matchups = made(line_up)
        except UnwearableError as error:
            raise typer.BadParameter(str(error), param_hint="--equip") from None
        if not self.without:
            return matchups
        parties = (setup.party for matchup in matchups for setup in matchup.setups)
        had = {asset for party in parties for asset in assets_of(database, party)}
        return made(
            replace(line_up, without=tuple(ban_named(each, database, had) for each in in_list(self.without)))
        )

    def refuse_idle_options(self, database: Database, matchups: list[Matchup]) -> None:
        """An option that changed nothing would pass for one that made no difference."""
        line_up, policy = self.line_up(database), matchups[0].policy
        if self.accuracy is not None and database.system.rpg_maker:
            raise typer.BadParameter("a project has no timing prompts.", param_hint="--accuracy")
        if self.seed and self.roll is not None and not _bot_has_dice(matchups[0]):
            raise typer.BadParameter("with --roll, no dice are left for it to seed.", param_hint="--seed")
        fighting = {member.actor for matchup in matchups for member in matchup.setups[0].party.members}
        for actor in line_up.equips.keys() - fighting:
            raise typer.BadParameter(f"actor {actor!r} is not in the party.", param_hint="--equip")
        uses_items = _uses_items(policy, database)
        idle_items = [key for key in line_up.bag or () if not (uses_items and database.items[key].in_battle)]
        facts = [Fact("switches", key) for key in line_up.switches]
        facts += [Fact("variables", key) for key in line_up.variables]
        if not (facts or idle_items):
            return
        reads = Walker(database, every_read=True).reach(_every_entry(database)).reads
        for fact in facts:
            if fact not in reads and fact._replace(key=ANY_ID) not in reads:
                option = "--switch" if fact.table == "switches" else "--variable"
                raise typer.BadParameter(f"no battle reads {fact_name(database, fact)}.", param_hint=option)
        if idle_items and BAG not in reads:
            reason = (
                f"{database.items[idle_items[0]].name} can't be used in battle."
                if uses_items
                else f"policy {policy} uses no items. Leave --policy out, or give smart."
            )
            raise typer.BadParameter(reason, param_hint="--bag")

    def command(self, matchup: Matchup, number: int) -> list[str]:
        """The pieces of the command that shows one of a matchup's battles."""
        options = self._asdict() | {
            "troop": ",".join(setup.troop for setup in matchup.setups),
            "policy": None if matchup.policy == self.usual_policy(matchup.database) else matchup.policy,
            "seed": self.seed or None,
            "level": self.levels[0],
            "replay": number,
        }
        del options["pack"], options["levels"]
        return command_pieces("sim", self.pack, options)


def _bot_has_dice(matchup: Matchup) -> bool:
    """`--roll` fixes only the battle's."""
    fumbles = not matchup.database.system.rpg_maker and 0 < matchup.accuracy < 1
    return fumbles or _uses_items(matchup.policy, matchup.database)


def _uses_items(policy: str, database: Database) -> bool:
    """Outside classic there is no auto-battle, and `auto` plays as `smart`."""
    return policy not in ("attack", "rotate") and (policy != "auto" or database.system.rules != "classic")


def _every_entry(database: Database) -> Iterable[Record]:
    tables = (getattr(database, name) for name in database.__struct_fields__)
    return chain([database.system], *(table.values() for table in tables if isinstance(table, dict)))
