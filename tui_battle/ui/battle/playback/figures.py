"""From a battler's view, and the forecast for it, to its figure on the stage."""

from collections import Counter
from collections.abc import Iterable, Iterator

from tui_battle.battle.forecast import Forecast
from tui_battle.battle.protocol.views import BattlerView
from tui_battle.database.model.art import Pose
from tui_battle.database.model.tags import BattlerTag
from tui_battle.database.model.terms import Terms
from tui_battle.stage.sprites.figure import Badge, Figure, Plan, Tone, Visibility
from tui_battle.text.conditions import conditions
from tui_battle.text.forecasts import figure
from tui_battle.text.narration import side_of
from tui_battle.text.plans import Intent, after_round, damage_taken

_TONES: dict[str, Tone] = {
    "accent": "critical", "gold": "critical", "warn": "hot", "bad": "bad", "good": "heal", "info": "mana",
    "magic": "magic", "dim": "miss",
}  # fmt: skip


def figure_of(
    battler: BattlerView,
    pose: Pose,
    terms: Terms,
    short_names: dict[str, str],
    *,
    choosing: bool = False,
    intents: Iterable[Intent] = (),
    forecast: Forecast | None = None,
) -> Figure:
    """`choosing` is while the player picks commands."""
    enemy = side_of(battler.key) == "enemy"
    faint = battler.position == "away" or BattlerTag.TRANSLUCENT in battler.tags
    visibility: Visibility = "hidden" if battler.hidden else "translucent" if faint else "visible"
    hp = max(min(battler.hp, battler.mhp), 0)
    after = forecast.hp.get(battler.key) if forecast and enemy else None
    outlook = after_round(hp, after) if after and after != (hp, hp) else ""
    if forecast and enemy and not battler.studied and (taken := damage_taken(battler.key, forecast)).high:
        outlook = f"takes {figure(taken)}"
    return Figure(
        key=battler.key,
        side="enemy" if enemy else "party",
        sprite=battler.sprite,
        name=battler.name,
        short_name=short_names.get(battler.name, ""),
        labelled=enemy,
        hp=hp,
        max_hp=battler.mhp if enemy and battler.has_hp else 0,
        numbers=enemy and battler.studied,
        hp_after=after,
        outlook=outlook,
        badges=tuple(_badges(battler, terms)) if battler.alive else (),
        plans=tuple(_plans(intents, short_names)) if battler.alive else (),
        pose="guard" if pose == "idle" and BattlerTag.GUARD in battler.tags else pose,
        spent=choosing and not enemy and battler.budget == 0,
        fallen=not battler.alive and not battler.hidden,
        flipped=BattlerTag.FLIPPED in battler.tags,
        elevation="air" if battler.position == "away" else battler.position,
        visibility=visibility,
    )


def _plans(intents: Iterable[Intent], short_names: dict[str, str]) -> Iterator[Plan]:
    for intent, count in Counter(intents).items():
        move = (
            intent.move + "?" * (not intent.is_certain) + {1: "", 2: " twice"}.get(count, f" {count} times")
        )
        yield Plan(
            move, intent.damage, short_names.get(intent.aim, intent.aim), intent.is_stopped, intent.hits
        )


def _badges(battler: BattlerView, terms: Terms) -> Iterator[Badge]:
    for each in conditions(battler, terms):
        stacks = f"×{each.stacks}" if each.stacks > 1 else ""
        yield Badge(each.icon.glyph, _TONES[each.icon.colour], (each.in_full, each.brief, stacks))
