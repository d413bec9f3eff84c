"""Plugin commands and scripts that are known to change only what is seen or heard."""

import re

_MV_COMMAND = re.compile(
    r"""
    gab\w+ | (show|force|clear|waitfor)gab | battleback\w* | (scroll|change|reset)_?battleback\w*
    | \w*(balloon|bubble|bust|popup|portrait|nameplate|namebox)\w* | (en|dis)able(wordwrap|fastforward)
    | message(rows|width|position\w*) | \w*(weather|filter|particle|camera|zoom|shake|shaker|flash|tint)
    | cam | light | \w*(bgm|bgs)\w* | (play|stop)_?(se|me|sound|voice|movie) | \w*picture\w* | d_text\w*
    | (show|hide)_?\w*hud | \w*hud_?(visible|show|hide) | \w*achievements?
    """,
    re.VERBOSE | re.IGNORECASE,
)
_MZ_COMMAND = re.compile(
    r"""
    VisuMZ_\w+\ ActSeq_(
        (Animation|Angle|BattleLog|Camera|Cutin|Horror|Impact|Inject|Motion|Movement|Projectile)_\w+
        | (Skew|Voice|Weapon|Zoom)_\w+ | Mechanics_(DamagePopup|TextPopup|VariablePopup|WaitForEffect)
    )
    | VisuMZ_0_CoreEngine\ (Picture|Audio|Animation|ScreenShake|TextPopup)\w*
    | VisuMZ_1_MessageCore\ (MessageWindow|Picture|ChoiceWindowProperties)\w*
    | \S*(Gab|Balloon|Bubble|Bust|Battleback|Weather|Filter|Particle|Camera|TextPicture|MsgText|Achievement)\S*\ .*
    """,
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
_SCRIPT = re.compile(rf"(\s*+(?>{_CALL})\([\w\s,.:{{}}\[\]*/+-]*+\)\s*+;?)++\s*", re.VERBOSE)


def is_cosmetic_command(name: str) -> bool:
    """MV's first word, or MZ's plugin and command with a space between."""
    return bool((_MZ_COMMAND if " " in name else _MV_COMMAND).fullmatch(name))


def is_cosmetic_script(source: str) -> bool:
    bare = _TEXT.sub("0", source)
    return "++" not in bare and "--" not in bare and bool(_SCRIPT.fullmatch(bare))
