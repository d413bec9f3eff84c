"""A project's music and sounds, under the names by which the game asks for its own.

Sound decides nothing, so a field that makes no sense is passed over, never refused.
"""

from typing import Any

from tui_battle.database.model.effects import Play
from tui_battle.database.model.sound import Audio, Music, Sound
from tui_battle.database.rpgmaker.project import Project

SYSTEM_SOUNDS = {
    "cursor": 0, "choose": 1, "cancel": 2, "refuse": 3, "equip": 4, "encounter": 7, "escape": 8,
    "enemy_move": 9, "damage": 10, "critical": 10, "weak": 10, "resisted": 10, "collapse": 11,
    "boss_collapse": 12, "hurt": 14, "hurt_critical": 14, "knockout": 15, "recover": 16, "recover_mp": 16,
    "miss": 17, "dodge": 18, "dodge_magic": 19, "reflect": 20, "buy": 21,
}  # fmt: skip
"""The place of each in System.json's `sounds`."""
MUSIC, FADE_MUSIC, REPLAY_MUSIC, AMBIENCE, FADE_AMBIENCE, FANFARE, SOUND = 241, 242, 244, 245, 246, 249, 250
COMMANDS = {MUSIC, FADE_MUSIC, REPLAY_MUSIC, AMBIENCE, FADE_AMBIENCE, FANFARE, SOUND}
UNHEARD = ("cast", "swing", "item")
"""Ours that the stock engines have no counterpart for."""
USUAL_VOLUME = 90


def audio(project: Project) -> Audio:
    """Call it last: translating the rest is what finds the sounds of animations and events."""
    system = project.system
    listed = dict(enumerate(system.sounds)) if isinstance(system.sounds, list) else {}
    sounds = {key: _clip("se", listed.get(place)) for key, place in SYSTEM_SOUNDS.items()}
    sounds |= {key: {"volume": 0} for key in UNHEARD}
    battle = _clip("bgm", system.battle_bgm)
    music = {
        "title": _clip("bgm", system.title_bgm),
        "battle": battle,
        "boss": battle,
        "victory": _clip("me", system.victory_me),
        "level": {"volume": 0},
        "game_over": _clip("me", system.defeat_me),
    }
    return Audio(
        sounds={key: Sound(**clip) for key, clip in sounds.items() if clip} | project.sounds,
        music={key: Music(**clip) for key, clip in music.items() if clip} | project.music,
        root=str(project.files.root),
        rpg_maker=True,
    )


def animation_sound(number: int, project: Project) -> str:
    """The key of an animation's first sound, if it has one."""
    row = project.animations.get(number)
    timings = row and (row.sound_timings or row.timings)
    for timing in timings if isinstance(timings, list) else ():
        if isinstance(timing, dict) and (key := _enter("se", timing.get("se"), project)):
            return key
    return ""


def play_step(code: int, parameters: list[Any], project: Project) -> Play:
    written = parameters[0] if parameters else None
    if code == SOUND:
        return Play(sound=_enter("se", written, project))
    if code == FANFARE:
        return Play(fanfare=_enter("me", written, project))
    if code in (AMBIENCE, FADE_AMBIENCE):
        return Play(ambience=_enter("bgs", written, project))
    return Play(music="battle" if code == REPLAY_MUSIC else _enter("bgm", written, project))


def _enter(folder: str, written: object, project: Project) -> str:
    clip = _clip(folder, written)
    if "file" not in clip:
        return ""
    key = "{file} {volume:.2f} {speed:.2f}".format(**clip)
    if folder in ("bgm", "me"):
        project.music[key] = Music(**clip)
    else:
        project.sounds[key] = Sound(**clip)
    return key


def _clip(folder: str, written: object) -> dict[str, Any]:
    """A clip's fields. A sound with no name is the editor's (None), which is silence."""
    if not isinstance(written, dict) or not isinstance(name := written.get("name"), str):
        return {}
    if not name:
        return {"volume": 0}
    volume = _figure(written.get("volume"), USUAL_VOLUME, 0, 100) / 100
    return {
        "file": f"{folder}/{name}",
        "volume": volume,
        "speed": _figure(written.get("pitch"), 100, 50, 200) / 100,
    }


def _figure(written: object, usual: float, least: float, most: float) -> float:
    return min(max(written, least), most) if isinstance(written, int | float) else usual
