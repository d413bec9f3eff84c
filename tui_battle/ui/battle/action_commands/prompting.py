"""Hosts an action command: it keeps the sprites in step with it, and answers each press on the stage."""

from tui_battle.battle.protocol.requests import Timing, TimingRequest
from tui_battle.database.model.prompts import Block, Chain, Flourish, Strike
from tui_battle.settings import Settings
from tui_battle.stage.sprites.figure import Tone
from tui_battle.ui.battle.action_commands.aid import Report, TimingAid, rhythm_of
from tui_battle.ui.battle.action_commands.graders import Verdict
from tui_battle.ui.battle.action_commands.lifecycle import LivePrompt
from tui_battle.ui.battle.playback.moves import ShownAction

PRAISE = "Nice!", "Good!", "Great!", "Superb!", "Splendid!", "Wonderful!", "Marvellous!", "Unstoppable!"
"""For each press of a chain."""
SLIPS = {"early": "Too early", "late": "Too late", "held": "One press only", "wrong": "Wrong key"}
HIGHEST_STEP = 8
LEAST_RECORD = 3
ENDLESS = 10
"""A chain that may have this many hits is counted aloud, and has a record."""
FLINCH_SECONDS = 0.25


class Prompting:
    """Times are by the app's clock; the battle's keeps pace with it while a prompt runs."""

    def __init__(
        self, request: TimingRequest, act: ShownAction, settings: Settings, aid: TimingAid, now: float
    ) -> None:
        self.request, self._act, self._aid = request, act, aid
        self._shown, self._stage, self._sound = act.shown, act.shown.stage, act.shown.sounds.player
        self._is_flourish = isinstance(request.prompt, Flourish)
        beats = request.prompt.beats if isinstance(request.prompt, Strike) else 1
        rhythm = () if self._is_flourish else act.rhythm(beats)
        self.prompt = LivePrompt(request, settings, now, rhythm, follows_on=act.blows > 0)
        self.shows_bar = aid.shows_bar(request, act, settings)
        self._targets = request.targets if act.is_sweeping else request.targets[:1]
        self._heroes = self._targets if request.defending else (act.performer or act.user,)
        self._sent = self._judged = self._step = 0
        self._counted: tuple[float, ...] = ()
        self._has_reported = False
        self._first_blow = act.blows
        if request.skill and self._is_endless and not self._link:
            act.old_record = aid.record.chains.get(request.skill.id, 0)
        self._start_motion(now)

    def press(self, key: str, at: float) -> None:
        """A defender braces at once, so that even a press that is too early is seen."""
        self._sound.play("press")
        meant = self.prompt.press(key, at)
        if meant and isinstance(self.request.prompt, Block):
            pose = "attack" if meant == "parry" and self.request.harder_ms else "guard"
            for hero in self._heroes:
                self._shown.on(self._stage.hold_pose, hero, pose, seconds=FLINCH_SECONDS)

    def resume(self, now: float) -> None:
        """After a pause. The move starts again only if nothing has been pressed or shown to land."""
        self._counted = ()
        if self._first_blow or self._is_flourish or not self.prompt.can_restart:
            self.prompt.resume(now)
        else:
            self.prompt.restart(now)
            self._sent = 0
            self._act.begin()
            self._start_motion(now)

    def update(self, now: float) -> Timing | None:
        """The result, once: on the frame that settles it."""
        is_decided, verdicts = self.prompt.result is not None, self.prompt.update(now)
        if is_decided:
            self._report(now)
            return None
        for verdict in verdicts:
            self._judged += 1
            (self._show_success if verdict.success else self._show_miss)(verdict)
        self._count_in(now)
        self._follow_effort(now)
        impacts, result = self.prompt.impacts, self.prompt.result
        if result is not None:
            self._finish(result)
            self._report(now)
        elif self._judged == self._sent < len(impacts) and not self._is_flourish:
            self._act.blow(self._targets, max(impacts[self._sent] - now, 0))
            self._sent += 1
        return result

    def hint_for(self, key: str) -> str:
        """What the confirm key or the parry key does, for the hint bar."""
        if key == "parry":
            return "Parry" if self.request.defending and self.request.harder_ms else ""
        if self._is_endless and self._act.old_record >= LEAST_RECORD:
            return f"Again (record {self._act.old_record})"
        return "Block (no parry)" if self._forbids_parry else self.prompt.action

    @property
    def _link(self) -> int:
        """How many presses of a chain came before this one."""
        prompt, whole = self.request.prompt, self.request.skill and self.request.skill.command
        return whole.hits - prompt.hits if isinstance(prompt, Chain) and isinstance(whole, Chain) else 0

    @property
    def _is_endless(self) -> bool:
        prompt, skill = self.request.prompt, self.request.skill
        is_long = isinstance(prompt, Chain) and prompt.hits + self._link >= ENDLESS
        return is_long and skill is not None and skill.target == "one_foe"

    @property
    def _forbids_parry(self) -> bool:
        """Other blows can be parried, but not this one."""
        request = self.request
        is_blow = isinstance(request.prompt, Block) and self._aid.has_parries
        return is_blow and not (request.harder_ms or request.lesson)

    def _start_motion(self, now: float) -> None:
        act = self._act
        if self._is_flourish:
            act.end()
            self._shown.on(self._stage.close_ring, self._heroes[0], seconds=self.prompt.impacts[0] - now)
        elif not self.prompt.impacts:
            act.wind_up(self._targets)
        else:
            act.give_a_missile(self._targets)
        if self._forbids_parry and not act.blows:
            self._say(act.user, "No parry!", "bad")

    def _count_in(self, now: float) -> None:
        if (aims := self.prompt.aims) != self._counted:
            self._counted = aims
            self._sound.cancel()
            self._sound.count_in(*(aim - now for aim in aims if aim > now))

    def _follow_effort(self, now: float) -> None:
        """Each mark of a mash and each key of a sequence is a step up the scale."""
        step, self._step = self._step, self.prompt.steps(now)
        if self._step > step and self.prompt.result is None:
            self._sound.play(f"step_{min(self._step, HIGHEST_STEP)}")
            self._shown.on(self._stage.squash, self._heroes[0])

    # A press, as the stage answers it

    def _show_success(self, verdict: Verdict) -> None:
        perfect, number = verdict.word == "perfect", self._link + verdict.beat
        if self._is_flourish:
            return  # the rules tell of it
        if self.request.defending and self.prompt.impacts:
            word = ""  # the rules' own word and sound come with the blow
        else:
            word = "Perfect!" if perfect else PRAISE[min(number, len(PRAISE) - 1)]
            word = f"{word} ×{number + 1}" if number and self._is_endless else word
            is_run = isinstance(self.request.prompt, Chain) or len(self.prompt.impacts) > 1
            self._sound.play(f"step_{min(number + 1, HIGHEST_STEP)}" if is_run else verdict.word, "good")
            if is_run:  # over the target, it would hide where the next blow lands
                self._shown.on(self._stage.cheer, self._heroes[0], word)
                word = ""
        for place, key in enumerate(self._targets if self.prompt.impacts else self._heroes):
            self._shown.on(self._stage.land_press, key, "" if place else word, perfect=perfect)

    def _show_miss(self, verdict: Verdict) -> None:
        """Nothing is made of a press that was never tried, or of a meter that is part full."""
        result = self.prompt.result
        if self._is_flourish or (result and result.count and not self.prompt.impacts):
            return
        if not self.request.defending:
            self._sound.play("fumble")
        if result and result.parry:
            self._say(self._heroes[0], "Off balance!", "bad")
        elif self.prompt.error_ms is not None and not (self.shows_bar or self.request.lesson):
            self._say(self._heroes[0], SLIPS[verdict.word], "miss")

    def _report(self, now: float) -> None:
        """In a lesson. A press may still come while the verdict is up, and is then told how late it was."""
        result = self.prompt.result
        if result is None or self._has_reported or not self.request.lesson:
            return
        if (report := self.prompt.report()) or self.prompt.is_over(now):
            self._has_reported = True
            if self._aid.on_report:
                if report or not self._is_flourish:
                    self._aid.on_report(Report(report or "No press", result.success, self.prompt.error_ms))
            elif report:
                self._say(self._heroes[0], report, "info")

    def _finish(self, result: Timing) -> None:
        act, request, record = self._act, self.request, self._aid.record
        if result.success and self.prompt.impacts and (self._is_flourish or not self._first_blow):
            record.note_pass(rhythm_of(request, act))
        if self._is_flourish:
            return
        act.landed = self._sent
        act.fumbled = not (request.defending or result.success or result.count or self._link)
        if request.skill and not request.defending:
            record.moves.add((act.user.removeprefix("a"), request.skill.id))
            hits = self._link + 1
            if self._is_endless and record.note_chain(request.skill.id, hits) and hits >= LEAST_RECORD:
                act.record = hits

    def _say(self, key: str, words: str, tone: Tone) -> None:
        self._shown.on(self._stage.popup, key, words, tone=tone)
