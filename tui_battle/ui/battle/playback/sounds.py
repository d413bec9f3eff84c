"""What a battle sounds like. Events become callbacks for the log, so each is heard as it is seen."""

from collections.abc import Callable
from functools import partial

from tui_battle.battle.manager import Battle
from tui_battle.battle.protocol import events
from tui_battle.database.model.effects import Play
from tui_battle.database.model.records import Enemy
from tui_battle.sound import cues
from tui_battle.sound.commands import Cue
from tui_battle.sound.player import SoundPlayer

_FANFARES = {"victory": "victory", "defeat": "game_over"}


class BattleSounds:
    """Silent until it is opened."""

    def __init__(self) -> None:
        self.player = SoundPlayer()
        self._music: Cue = ()

    def open(self, player: SoundPlayer, battle: Battle, act: str) -> None:
        self.player, self._music = player, cues.battle_music(battle.database, battle.setup.troop, act)
        player.use(battle.database)
        player.music(*self._music)
        player.play("encounter")
        player.prepare("victory", loop=False)

    def callback(
        self, event: events.Event, enemy_at: Callable[[str], Enemy | None]
    ) -> Callable[[], None] | None:
        """Ask as the event is queued: an enemy may have changed by the time that it is played."""
        match event:
            case events.BattleStarted():
                return partial(self.player.music, *self._music)  # again, for a retry
            case events.Decided(outcome):
                return partial(self._end, outcome)
            case events.Played(effect):
                return partial(self._play, effect)
            case events.LevelledUp() | events.Noted("upgraded"):
                return self._level_up
            case events.ActionStarted(user, skill):
                cue = cues.start_of(skill, enemy_at(user))
            case _:
                cue = cues.result_of(event, enemy_at(getattr(event, "target", "")))
        return partial(self.player.play, *cue) if cue else None

    def _end(self, outcome: str) -> None:
        self.player.music()
        self.player.ambience()
        if outcome in _FANFARES:
            self.player.fanfare(_FANFARES[outcome])

    def _level_up(self) -> None:
        self.player.play("level_up")
        self.player.fanfare("level")

    def _play(self, effect: Play) -> None:
        self.player.play(*cues.of_script(effect.sound, "state_on"))
        if effect.music is not None:
            self.player.music(*((effect.music, *self._music) if effect.music else ()))
        if effect.fanfare:
            self.player.fanfare(*cues.of_script(effect.fanfare))
        if effect.ambience is not None:
            self.player.ambience(*cues.of_script(effect.ambience))
