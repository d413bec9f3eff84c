"""What goes into a battle and comes out of it. All of it is plain data that a save can hold."""

from typing import Literal, TypeAlias

from msgspec import Struct, field

Opening: TypeAlias = Literal["normal", "party", "partner", "enemy", "random"]
"""Who has the advantage. `partner` differs from `party` only in duo; `random` rolls for it."""

Outcome: TypeAlias = Literal["victory", "defeat", "escape", "abort", "timeout"]


class Member(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """An actor between battles. A field left at None is as the database has it, or full."""

    actor: str
    level: int = 1
    exp: int | None = None
    name: str | None = None
    class_id: str | None = None
    hp: int | None = None
    mp: int | None = None
    tp: int = 0
    equips: tuple[str, ...] | None = None
    badges: tuple[str, ...] = ()
    skills: tuple[str, ...] = ()
    """Learned besides those of its class."""
    growth: tuple[int, ...] = (0,) * 8
    states: tuple[tuple[str, int], ...] = ()
    """Each with its turns left."""


class Party(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The party between battles. The first members fight, as many as the rule set has room for."""

    members: tuple[Member, ...]
    bag: dict[str, int] = field(default_factory=dict)
    """Items, and equipment that nobody wears."""
    gold: int = 0
    pools: dict[str, int] = field(default_factory=dict)
    """What is left in each; a missing one is at its start."""
    upgrades: dict[str, int] = field(default_factory=dict)
    """How often each was taken."""
    progress: int = 0
    """Experience towards the next level, where the party levels as one."""
    studied: tuple[str, ...] = ()
    switches: tuple[str, ...] = ()
    """Those that are on."""
    variables: dict[str, int] = field(default_factory=dict)


class Setup(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """With the database and the answers given, this decides the whole battle."""

    troop: str
    party: Party
    seed: int = 0
    opening: Opening = "normal"
    can_escape: bool = True
    can_retry: bool = False
    """A rule set that offers a retry after defeat may do so."""
    pays: bool = True
    """False for a lesson, whose victory brings no experience, gold or drops."""
    hard: bool = False
    """Relay's hard mode."""
    enemy_hp: float = 1
    """Scales enemies' maximum HP, as the next does the damage they deal."""
    enemy_damage: float = 1
    max_turns: int = 0
    """End as a time-out after this turn; 0 for the engine's own cap."""
    roll: float | None = None
    """Every draw gives this, in place of the seeded dice."""
    revision: int = 0
    """Of the rules. Release 1.0 stored none, so a new battle must name `revisions.REVISION`."""
