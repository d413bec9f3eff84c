"""From a battler's view to its figure on the stage, and the short notes that go with it."""

from collections import Counter
from collections.abc import Iterable, Iterator

from tui_battle.battle.protocol.views import BattlerView, StateView
from tui_battle.database.model.art import Pose
from tui_battle.database.model.base import PARAMS
from tui_battle.stage.sprites.figure import Badge, Figure, Visibility
from tui_battle.text.narration import side_of


def figure_of(battler: BattlerView, pose: Pose, *, choosing: bool, shows_intents: bool) -> Figure:
    """`choosing` is while the player picks commands; `shows_intents` is whether intents are shown."""
    enemy = side_of(battler.key) == "enemy"
    faint = battler.position == "away" or "translucent" in battler.tags
    visibility: Visibility = "hidden" if battler.hidden else "translucent" if faint else "visible"
    plans = battler.intents if shows_intents and choosing and battler.alive else ()
    return Figure(
        key=battler.key,
        side="enemy" if enemy else "party",
        sprite=battler.sprite,
        name=battler.name,
        labelled=enemy,
        hp=max(min(battler.hp, battler.mhp), 0),
        max_hp=battler.mhp if enemy and battler.has_hp else 0,
        numbers=enemy and battler.studied,
        badges=tuple(_badges(battler)) if battler.alive else (),
        intent=", ".join(tallied(plan.skill.name for plan in plans)),
        pose="guard" if pose == "idle" and "guard" in battler.tags else pose,
        spent=choosing and not enemy and battler.budget == 0,
        fallen=not battler.alive and not battler.hidden,
        flipped="flipped" in battler.tags,
        elevation="air" if battler.position == "away" else battler.position,
        visibility=visibility,
    )


def tallied(names: Iterable[str]) -> list[str]:
    return [name if count == 1 else f"{name}×{count}" for name, count in Counter(names).items()]


def state_label(held: StateView, short: bool) -> str:
    """Its icon or name, its stacks, and its turns left."""
    name = (held.state.icon or held.state.name[:3]) if short else held.state.name
    stacks = f"×{held.stacks}" if held.stacks > 1 else ""
    joined = short and not stacks and name[-1:].isalpha()  # "A+" and 2 must not read as "A+2"
    turns = "" if not held.turns else str(held.turns) if joined else f" {held.turns}"
    return name + stacks + turns if name else ""


def buff_labels(battler: BattlerView) -> Iterator[tuple[str, bool]]:
    """Each raised or lowered parameter, and whether it is raised."""
    for param, stage in zip(PARAMS, battler.buffs, strict=True):
        if stage:
            yield param.upper() + ("▲" if stage > 0 else "▼") * abs(stage), stage > 0


def _badges(battler: BattlerView) -> Iterator[Badge]:
    for _, turns in battler.incoming:
        yield Badge(f"▼{turns}", "critical")
    for held in battler.states:
        if label := state_label(held, short=True):
            yield Badge(label, "bad" if held.state.restriction != "none" else "info")
    for label, raised in buff_labels(battler):
        yield Badge(label, "good" if raised else "bad")
