"""How a project looks on our stage: its pictures, and the nearest of our animations to each of its own."""

import re
from functools import lru_cache
from typing import Literal

from tui_battle.database.model.art import Art, Picture
from tui_battle.database.rpgmaker import rows
from tui_battle.database.rpgmaker.project import Project

WEAPON_ANIMATION = -1
PHYSICAL = 1
KEYWORDS = {
    "fire": "fire|flame|burn|blaze|feu|fuego|fogo|炎|火",
    "ice": "ice|frost|blizzard|glace|hielo|gelo|氷|冰",
    "bolt": "thunder|lightning|bolt|spark|foudre|trueno|trov|雷",
    "water": "water|aqua|eau|agua|água|水",
    "quake": "earth|quake|stone|rock|terre|tierra|terra|土",
    "wind": "wind|tornado|vent|viento|風|风",
    "light": "light|holy|lumi|luz|光",
    "dark": "dark|shadow|death|ténèbres|oscur|trevas|闇|暗",
    "poison": "poison|venom|毒",
    "sleep": "sleep|song|眠",
    "drain": "absorb|drain|吸",
    "heal": "heal|cure|revive|回復|治",
    "debuff": "power ?down|debuff|弱",
    "buff": "power ?up|buff|強化|强化",
    "shield": "shield|barrier|guard",
    "explosion": "explo|bomb|爆",
    "slash": "slash|sword|claw|斬|斩|爪",
    "pierce": "pierce|arrow|shot|刺",
    "bite": "bite|fang",
}
"""Names of animations and elements say what they are, in the editor's commonest languages."""
STOCK_ANIMATIONS = (
    (2, "hit"), (3, "fire"), (4, "ice"), (5, "bolt"), (10, "slash"), (15, "pierce"), (20, "slash"),
    (30, "smash"), (37, "stars"), (39, "smash"), (40, "light"), (50, "heal"), (53, "buff"), (57, "debuff"),
    (58, "drain"), (59, "poison"), (60, "dark"), (61, "bubbles"), (62, "sleep"), (64, "stars"), (65, "dark"),
    (70, "fire"), (75, "ice"), (80, "bolt"), (85, "water"), (90, "quake"), (95, "wind"), (100, "light"),
    (105, "dark"), (110, "explosion"),
)  # fmt: skip
"""A new project's animations come in runs of a kind: the last number of each, and ours for it."""
EFFECT_ANIMATIONS = {11: "heal", 12: "heal", 13: "buff", 22: "heal", 31: "buff", 32: "debuff", 42: "buff"}
UNSAFE_NAME = re.compile(r"^/|(^|/)\.\.(/|$)|[\\:\x00-\x1f\x7f-\x9f]")


@lru_cache(maxsize=1024)
def _by_name(name: str) -> str:
    """A Latin keyword must begin a word, so that a slice is not ice."""
    name = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower()
    return next((ours for ours, words in KEYWORDS.items() if re.search(f"(?<![a-z])(?:{words})", name)), "")


def _by_animation_name(number: int, project: Project) -> str:
    return _by_name(project.animations[number].name) if number in project.animations else ""


def _by_stock_number(number: int) -> str:
    return next((ours for last, ours in STOCK_ANIMATIONS if 0 < number <= last), "")


def animation(number: int, project: Project) -> str:
    """Ours that is most like the project's."""
    return _by_animation_name(number, project) or _by_stock_number(number) or "hit"


def skill_animation(row: rows.Usable, project: Project) -> str:
    """Empty where the weapon decides, or there is nothing to show."""
    if row.animation_id == WEAPON_ANIMATION:
        return ""
    elements, element = project.system.elements, row.damage.element_id
    element_name = elements[element] if row.damage.type and 0 < element < len(elements) else None
    return (
        _by_animation_name(row.animation_id, project)
        or _by_name(element_name or "")
        or {3: "heal", 4: "heal", 5: "drain", 6: "drain"}.get(row.damage.type)
        or _by_stock_number(row.animation_id)
        or _by_outcome(row)
    )


def _by_outcome(row: rows.Usable) -> str:
    if row.damage.type:
        return "hit" if row.hit_type == PHYSICAL else "explosion"
    for effect in row.effects:
        if effect.code in EFFECT_ANIMATIONS:
            return EFFECT_ANIMATIONS[effect.code]
        if effect.code == 21:
            return "debuff" if _is_hostile(row) else "buff"
    return ""


def _is_hostile(row: rows.Usable) -> bool:
    return 1 <= row.scope <= 6


def motion(row: rows.Usable) -> Literal["strike", "throw", "cast"]:
    if not _is_hostile(row):
        return "cast"
    if isinstance(row, rows.Item):
        return "throw"
    return "strike" if row.hit_type == PHYSICAL or row.animation_id == WEAPON_ANIMATION else "cast"


def sprite_key(kind: Literal["actor", "enemy"], number: int) -> str:
    return f"{kind}:{number}"


def art(project: Project) -> Art:
    """Names only: the stage opens the files, and draws a stand-in where it can't."""
    system = project.system
    enemy_folder = "sv_enemies" if system.opt_side_view else "enemies"
    pictures = [
        Picture(
            id=sprite_key("enemy", number),
            folder=enemy_folder,
            name=row.battler_name,
            hue=round(row.battler_hue),
        )
        for number, row in project.enemies.items()
    ] + [
        Picture(id=sprite_key("actor", number), folder="sv_actors", name=row.battler_name, sheet=True)
        for number, row in project.actors.items()
    ]
    scenery = (
        Picture(folder="battlebacks1", name=system.battleback1_name),
        Picture(folder="battlebacks2", name=system.battleback2_name),
    )
    return Art(
        pictures={picture.id: picture for picture in filter(_is_in_project, pictures)},
        scenery=tuple(filter(_is_in_project, scenery)),
        root=str(project.files.root),
    )


def _is_in_project(picture: Picture) -> bool:
    return bool(picture.name) and not UNSAFE_NAME.search(picture.name)
