"""How fighters and props move during a move, an entrance or a death. Times are in milliseconds."""

from collections.abc import Iterable
from typing import Annotated, Literal, NamedTuple, TypeAlias

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from tui_battle.database.model.base import MAX_LIKE_CHAIN, IdOf, OneLine

MAX_STEPS = 60
MAX_PROPS = 8
FIGHTERS = ("user", "helper", "helper2", "target")
MISSILE = "missile"
"""The prop that every motion has: the skill's own picture, or a ball in the colours of its animation."""

Place: TypeAlias = Literal[
    "home", "near", "behind", "front", "target", "atop", "feet", "under", "sky", "middle",
    "hand", "head", "helper", "up", "offstage", "beyond",
]  # fmt: skip
"""Where a step goes. A prop bound for a place from `front` to `sky` has a copy for each target.

home: Where the fighter stands between moves. For a prop, where the user does.
near, behind: Touching the front of the nearest target, or the back of the farthest.
front: Touching the target, halfway up. A missile that ends here is seen to hit just as its step ends.
target: The middle of the target.
atop: On its head.
feet: On the ground where it stands.
under: Just out of sight in the ground beneath it.
sky: Just out of sight above it.
middle: Halfway between the user's home and the target.
hand, head: In front of the user, or on its head. Whatever is there goes where the user goes.
helper: On the head of the first helper, at its home.
up: Just out of sight above home.
offstage, beyond: Just out of sight behind the user's side, or behind the other side.
"""

Milliseconds = Annotated[int, Meta(ge=0, le=5000)]
Distance = Annotated[float, Meta(ge=-100, le=100)]
Factor = Annotated[float, Meta(ge=0.2, le=3)]


class MotionStep(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """One movement of one fighter or prop. Distances are in pixels of the smallest stage, 80 by 30."""

    ms: Milliseconds = 200
    """How long it takes."""
    who: str = "user"
    """`user`, `helper`, `helper2`, `target`, `missile`, or one of the motion's `props`."""
    together: bool = False
    """It starts with the step before it. Otherwise it waits for all earlier steps to end."""
    delay: Milliseconds = 0
    """It starts this much later than that."""
    beat: bool = False
    """A hit lands as it ends, and a timed press is judged against that moment."""
    wait: bool = False
    """The motion waits after it while a command with no beats is played. Without one, after the first."""
    start: Place | None = field(default=None, name="from")
    """It starts from here, rather than from where it was. A prop appears there."""
    to: Place | None = None
    """Without it, the place that it last went to."""
    x: Distance | None = None
    """How far past that place it ends, the way that the user faces."""
    y: Distance | None = None
    """How far above that place it ends. Whatever is below the ground is hidden."""
    arc: Distance = 0.0
    """How high it rises on the way."""
    hops: Annotated[int, Meta(ge=1, le=12)] = 1
    """The arc is made this many times."""
    ease: Literal["", "steady", "smooth", "in", "out"] = ""
    """`in` speeds up and `out` slows down. Without it, `steady` for an arc or a beat, or else `smooth`."""
    pose: str = ""
    """Kept until another is named."""
    size: Factor | None = None
    """It grows or shrinks to this many times its size, and stays so. With `from`, it starts at that size."""
    squash: Factor = 1.0
    """Its height by the end: under 1 is squat and wide, over 1 tall and thin."""
    spin: Annotated[float, Meta(ge=-12, le=12)] = 0.0
    """Whole turns, head first; negative for backwards."""
    turned: bool = False
    """It faces the other way until its next step."""
    tremble: bool = False
    """It quivers until its next step."""
    hidden: bool = False
    """It is unseen until its next step."""
    glow: str = ""
    """A colour that it is lit with until its next step."""
    fade: Literal["", "in", "out"] = ""
    """It takes shape, or burns away and is then unseen until its next step."""
    trail: bool = False
    """After-images follow it."""
    line: str = ""
    """The colour of a rope, tongue or beam that joins it to the user until its next step."""
    say: Annotated[str, OneLine(24)] = ""
    """A short cry, shown over it as the step starts."""
    animation: Annotated[str, IdOf("animations")] = ""
    """Played on it as the step ends."""
    shake: Annotated[float, Meta(ge=0, le=5)] = 0.0
    """Camera: how hard the stage shakes as the step ends."""
    flash: str = ""
    """Camera: a colour that the stage flashes as the step ends."""
    dim: Annotated[float, Meta(ge=0, le=1)] | None = None
    """Camera: how dark the backdrop is, from this step until another says or the motion ends."""
    close_up: bool = False
    """Camera: the step is seen at twice the size."""


Steps = Annotated[tuple[MotionStep, ...], Meta(max_length=MAX_STEPS)]


class Motion(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The choreography of a move, or of an entrance or a death. Everyone goes home by themselves after it."""

    id: str = ""
    like: str = ""
    """Another motion to start from. This one's props and lists of steps replace the original's."""
    pace: Annotated[float, Meta(ge=0.25, le=4)] = 1.0
    """2 is twice as fast."""
    props: Annotated[dict[str, str], IdOf("sprites")] = {}
    """A name for `who`, and the sprite that plays it."""
    steps: Steps = ()
    """In order. Each hit of the move plays on to the next beat; what follows the last beat ends the move."""
    again: Steps = ()
    """Played for each hit after the beats have run out. Without it, the steps up to the last are repeated."""
    fumble: Steps = ()
    """Played in place of the ending, if the hero's action command has failed."""


Group: TypeAlias = tuple[MotionStep, ...]
"""Steps that start together."""
Phrase: TypeAlias = tuple[Group, ...]


class Phrases(NamedTuple):
    """A motion cut at its beats. The last group of each blow holds the beat."""

    blows: tuple[Phrase, ...]
    again: Phrase
    ending: Phrase
    fumble: Phrase

    def blow(self, number: int) -> Phrase:
        return self.blows[number] if number < len(self.blows) else self.again


def grouped(steps: Iterable[MotionStep]) -> Phrase:
    groups: list[Group] = []
    for step in steps:
        if step.together and groups:
            groups[-1] += (step,)
        else:
            groups.append((step,))
    return tuple(groups)


def phrases_of(motion: Motion) -> Phrases:
    """A motion with no beat is one blow, which lands as it ends."""
    groups = grouped(motion.steps)
    cuts = [at + 1 for at, group in enumerate(groups) if any(step.beat for step in group)] or [len(groups)]
    blows = tuple(groups[start:end] for start, end in zip([0, *cuts], cuts, strict=False))
    ending = groups[cuts[-1] :]
    return Phrases(blows, grouped(motion.again) or blows[-1], ending, grouped(motion.fumble) or ending)


def group_ms(group: Group) -> int:
    return max(step.delay + step.ms for step in group)


def lead_ms(phrase: Phrase) -> int:
    """From its start to its beat."""
    if not phrase:
        return 0
    beats = [step.delay + step.ms for step in phrase[-1] if step.beat]
    return sum(map(group_ms, phrase[:-1])) + (beats[0] if beats else group_ms(phrase[-1]))


def resolve_motion(motions: dict[str, Motion], key: str) -> Motion | None:
    """The motion with its `like` chain folded in; None if the chain leads nowhere or goes on too long."""
    whole = motions.get(key)
    for _ in range(MAX_LIKE_CHAIN):
        if whole is None or not whole.like:
            return whole
        if (base := motions.get(whole.like)) is None:
            return None
        whole = replace(
            whole,
            like=base.like,
            pace=min(max(whole.pace * base.pace, 0.25), 4),
            props=base.props | whole.props,
            steps=whole.steps or base.steps,
            again=whole.again or base.again,
            fumble=whole.fumble or base.fumble,
        )
    return None
