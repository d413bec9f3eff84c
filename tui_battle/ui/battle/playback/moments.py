"""The moments of a battle that are no move: entrances, deaths, the ending and its rewards."""

from collections.abc import Callable

from tui_battle.battle.manager import Battle
from tui_battle.battle.protocol import events
from tui_battle.battle.protocol.setup import Outcome
from tui_battle.database.model.records import Enemy
from tui_battle.stage.sprites.figure import Tone
from tui_battle.text.narration import ENDINGS, side_of
from tui_battle.ui.battle.battle_log import BattleLog
from tui_battle.ui.battle.playback.moves import gear_of
from tui_battle.ui.battle.playback.shown_state import ShownState

TITLE_SECONDS = 1.4
DEFEAT_SECONDS = 2.0
DEFEAT_FADE = 0.6

_BANNER_TONES: dict[str, Tone] = {"victory": "critical", "defeat": "bad"}


class Moments:
    """Each public method but `raise_banner` queues callbacks for the log. `say` queues a passing speech."""

    def __init__(
        self, battle: Battle, log: BattleLog, shown: ShownState, say: Callable[[events.Said], None]
    ) -> None:
        self._battle, self._log, self._shown, self._say = battle, log, shown, say
        self._stage = shown.stage
        self._dying: dict[str, Enemy] = {}
        self._is_paying_out = False
        shown.gear_guests = self._gear_guests()

    def open(self) -> None:
        self._dying = {}
        self._log.push(setattr, self._shown, "gear_guests", self._gear_guests())
        self._log.push(self._shown.set_outcome, "")
        self._log.push(self.raise_banner, "")
        self._enter([key for key, each in self._shown.queued.items() if each.alive and not each.hidden])

    def sound(self, event: events.Event) -> None:
        if callback := self._shown.sounds.callback(event, self._enemy):
            self._log.push(callback)

    def appear(self, key: str) -> None:
        self._dying.pop(key, None)
        self._log.push(self._shown.set_lingering, key, False)
        self._log.push(self._shown.on, self._stage.appear, key)

    def arrive(self, key: str) -> None:
        """Someone joins the battle."""
        if not self._enter([key]):
            self.appear(key)

    def fall(self, key: str) -> None:
        """One with last words or a death of its own reels until `play_deaths`."""
        enemy = self._enemy(key)
        if enemy and (enemy.last_words or enemy.death):
            self._dying[key] = enemy
            self._log.push(self._shown.set_lingering, key, True)
        else:
            self.sound(events.Fell(key))
            self._log.push(self._shown.on, self._stage.collapse, key)

    def play_deaths(self) -> None:
        log, dying, self._dying = self._log, self._dying, {}
        for key, enemy in dying.items():
            if enemy.last_words:
                self._say(events.Said(enemy.last_words, self._shown.queued[key].name))
            self.sound(events.Fell(key))
            if enemy.death:
                log.push(self._play, key, enemy.death, stays=True)
                log.push(log.wait_for_movement)
            else:
                log.push(self._shown.on, self._stage.collapse, key)
            log.push(self._shown.set_lingering, key, False)

    def decide(self, outcome: Outcome) -> None:
        self.play_deaths()
        self._log.push(self._log.wait_for_effect)
        self._log.push(self._shown.set_outcome, outcome)
        self._log.push(self.raise_banner, outcome)
        self.sound(events.Decided(outcome))

    def raise_banner(self, outcome: str) -> None:
        now, lost = self._shown.clock.now, outcome == "defeat"
        self._stage.set_banner(ENDINGS.get(outcome, ""), now, _BANNER_TONES.get(outcome, "info"))
        self._stage.fade(now, DEFEAT_FADE * lost, DEFEAT_SECONDS if lost else 0.3)

    def reward(self, event: events.Event) -> None:
        """They play on behind the results. Only a new level waits, for the experience to arrive."""
        if isinstance(event, events.Rewarded):
            self._is_paying_out = True
            self._log.push(self._spill, event)
        elif isinstance(event, events.LevelledUp):
            if self._is_paying_out:
                self._is_paying_out = False
                self._log.push(self._log.wait, 1.0)
            self._log.push(self._celebrate, event)

    def _enter(self, keys: list[str]) -> bool:
        entrants = {key: enemy for key in keys if (enemy := self._enemy(key)) and enemy.entrance}
        if not entrants:
            return False
        log, first = self._log, next(iter(entrants.values()))
        for key, enemy in entrants.items():
            log.push(self._play, key, enemy.entrance, enters=True)
        log.push(log.wait_for_movement)
        log.push(self._shown.sounds.player.play, first.sound, "roar")
        if first.epithet:
            log.push(lambda: self._stage.set_banner(first.name, self._shown.clock.now, "bad", first.epithet))
            log.push(log.wait, TITLE_SECONDS)
            log.push(self.raise_banner, "")
        return True

    def _play(self, key: str, motion: str, *, enters: bool = False, stays: bool = False) -> None:
        shown = self._shown
        front = [hero.key for hero in shown.view.party if hero.alive][:1]
        shown.on(self._stage.play_motion, key, motion, front, enters=enters, stays=stays)

    def _spill(self, rewards: events.Rewarded) -> None:
        self._stage.spill("exp", rewards.exp, self._shown.clock.now)
        self._stage.spill("gold", rewards.gold, self._shown.clock.now)

    def _celebrate(self, event: events.LevelledUp) -> None:
        stage, shown, key = self._stage, self._shown, event.target
        word = self._battle.database.terms.word("level")
        shown.on(stage.popup, key, f"{word} {event.level}!", tone="critical")
        if shown.outcome and shown.present([key]):
            stage.set_banner(f"{word} up!", shown.clock.now)
            stage.animate("level_up", [key], shown.clock.now)
            if shown.battlers[key].alive:
                stage.play_motion(key, "cheer", (), shown.clock.now)

    def _enemy(self, key: str) -> Enemy | None:
        seen = self._shown.queued.get(key)
        return self._battle.database.enemies[seen.kind] if seen and side_of(key) == "enemy" else None

    def _gear_guests(self) -> list[str]:
        gear = (piece for hero in self._battle.state.heroes for piece in gear_of(self._battle, hero.key))
        return [piece.guest for piece in gear if piece.guest]
