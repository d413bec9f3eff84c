"""Plugin commands and scripts that are known to change only what is seen or heard."""

import re

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_COSMETIC_WORDS = re.compile(
    r"""\b(
        (show|force|clear|waitfor)?gab(text|sound|facename|faceindex)? | battlebacks? | balloons? | busts?
        | (speech|text|talk)\ ?bubbles? | bubble\ (text|message|window) | popups? | portraits? | pictures?
        | name\ ?(plate|box) | word\ ?wrap | fast\ ?forward | message\ (rows|width|position|window)
        | (d|msg)\ text | weather | filter | particles? | cam | camera | zoom | shaker? | tint | hud
        | bg[ms] | audio | (play|stop)\ ?(se|me|sound|voice|movie) | achievements? | ^light
    )\b""",
    re.VERBOSE,
)
_RULE_WORDS = re.compile(
    r"\b([hmt]p|damage|heal|states?|buffs?|skills?|attack|shield|targets?|switch|variables?|events?|items?)\b"
)
_ACTION_SEQUENCE = re.compile(
    r"""VisuMZ_\w+\ ActSeq_(
        (Animation|Angle|BattleLog|Camera|Cutin|Horror|Impact|Inject|Motion|Movement|Projectile)_\w+
        | (Skew|Voice|Weapon|Zoom)_\w+ | Mechanics_(\w+Popup|WaitForEffect)
    )""",
    re.VERBOSE,
)
_CALL = r"""
    (AudioManager|SoundManager|ImageManager|console)\.\w+
    | \$gameScreen\.\w+ | \$gameMessage\.(add|newPage|set(FaceImage|Background|PositionType|SpeakerName))
    | \$gameTemp\.request(Animation|Balloon|BattleRefresh) | this\.(wait|setWaitMode)
    | BattleManager\.(_logWindow\.(addText|clear|wait)|refreshStatus|play(BattleBgm|VictoryMe))
    | \$gameMap\.changeBattleback
    | (\$game(Troop|Party)\.(battleM|m)embers\(\)\[\d+\]|\$gameActors\.actor\(\d+\))
      \.(request(Motion|MotionRefresh|Effect)|forceMotion|start(Weapon)?Animation|set(Battler|Face|Character)Image)
"""
_TEXT = re.compile(r""""(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+'""")
# Arguments may be only plain values, so that nothing is called or assigned on the way.
_STATEMENT = re.compile(rf"({_CALL})\([\w\s,.:{{}}\[\]*/+-]*\)[\s;]*", re.VERBOSE)


def is_cosmetic_command(name: str) -> bool:
    """By the words in its name, which is MV's first word, or MZ's plugin and command with a space between."""
    if "ActSeq_" in name:
        return bool(_ACTION_SEQUENCE.fullmatch(name))
    words = " ".join(_WORD.findall(name)).lower()
    return bool(_COSMETIC_WORDS.search(words)) and not _RULE_WORDS.search(words)


def is_plain_text(source: str) -> bool:
    """Such text is put in a variable for a message to show."""
    return bool(_TEXT.fullmatch(source.strip(" ;")))


def is_cosmetic_script(source: str) -> bool:
    bare, place = _TEXT.sub("0", source), 0
    while found := _STATEMENT.match(bare, place):
        place = found.end()
    return place == len(bare) and "++" not in bare and "--" not in bare
