"""A run on screen: it opens the screen that each request calls for, and hands the answers on."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from tui_battle.battle.manager import Battle
from tui_battle.battle.protocol.requests import Command
from tui_battle.campaign.run.requests import Option, leaves
from tui_battle.campaign.run.run import Run
from tui_battle.campaign.session import ACHIEVEMENT, Session
from tui_battle.campaign.storage.records import Records
from tui_battle.campaign.storage.replays import Replay
from tui_battle.sound import cues
from tui_battle.stage.stills.posed_scene import PosedScene
from tui_battle.stage.stills.still import Placed
from tui_battle.ui.modals.dialog import Dialog
from tui_battle.ui.run import scenes
from tui_battle.ui.run.stop import EventScreen, FittingScreen, ShopScreen, StopScreen
from tui_battle.ui.run.story import EndingScreen, StoryScreen
from tui_battle.ui.screen import GameScreen
from tui_battle.ui.widgets.scenery import painter_of

if TYPE_CHECKING:
    from tui_battle.ui.app import GameApp


_STOPS: dict[str, type[StopScreen]] = {
    "opening": StoryScreen,
    "act": StoryScreen,
    "story": StoryScreen,
    "ending": EndingScreen,
    "shop": ShopScreen,
    "wear": FittingScreen,
}


class UnsavedRun:
    """Stands in for a session while a bot plays, so that the player's own run and records are untouched."""

    def __init__(self, run: Run, pack: str) -> None:
        self.run, self.pack, self.records = run, pack, Records()

    def answer(self, answer: Command) -> None:
        self.run.answer(answer)

    def battle(self, watched: bool = False) -> Battle:
        assert self.run.request is not None and self.run.request.setup is not None
        self._battle = Battle(self.run.database, self.run.request.setup, watched=watched)
        return self._battle

    def finish_battle(self) -> None:
        self.run.finish_battle(self._battle)

    def last_replay(self) -> Replay | None:
        return None

    def notices(self) -> list[str]:
        return []


class RunController:
    def __init__(self, app: GameApp, session: Session | UnsavedRun) -> None:
        assert session.run is not None
        self.app, self.run, self.session = app, session.run, session
        self.is_watched = isinstance(session, UnsavedRun)
        self.way_out = "Back to the title" if self.is_watched else "Save and go to title"

    async def play(self) -> None:
        """Until the run is over or the player leaves it. Await it in a worker."""
        self.app.saving = self.session.is_saving if isinstance(self.session, Session) else None
        try:
            while True:
                self._change_music()
                closed = self.app.ask(self._next_screen())
                self.give_notices()
                if not (result := await closed):
                    return
                if isinstance(result, Battle):
                    self.session.finish_battle()
        finally:
            self.app.saving = None

    def answer(self, option: Option) -> bool:
        """Whether the run is still at the same stop."""
        before = self.run.request
        self.session.answer(option.answer)
        self.app.sound.play(*cues.of_option(option.verb))
        if before is not None and option not in leaves(before.options):
            return True  # it was one of the party menu's
        now = self.run.request
        return (
            before is not None
            and now is not None
            and before.kind == now.kind == "shop"
            and option.verb != "leave"
        )

    def give_notices(self) -> None:
        for notice in reversed(self.session.notices()):
            if notice.startswith(ACHIEVEMENT):
                self.app.sound.play("prize")
                trophy = painter_of(self.run.database.art, PosedScene(groups=((Placed("prop_trophy"),),)))
                name, _, feat = notice.removeprefix(ACHIEVEMENT).partition(". ")
                self.app.push_screen(Dialog("Achievement", [[(name, "accent")], feat], picture=trophy))
            else:
                self.app.push_screen(Dialog("Saved games", [notice]))

    def _change_music(self) -> None:
        """A battle sees to its own, and the summary keeps whatever led to it."""
        sound, request = self.app.sound, self.run.request
        sound.use(self.run.database)
        if request is None or request.kind in ("battle", "game_over"):
            return
        if request.kind == "ending":
            sound.music("ending", resume=True)
        else:
            act = self._act_key()
            sound.music(*cues.act_music("map", act), resume=True)
            sound.prepare(*cues.act_music("battle", act))

    def _act_key(self) -> str:
        return next(key for key, act in self.run.tale.acts.items() if act is self.run.act)

    def _next_screen(self) -> GameScreen[Any]:
        """Most are imported only here, so that Continue waits for none but its own."""
        match self.run.request.kind if self.run.request else None:
            case None:
                from tui_battle.ui.run.summary import SummaryScreen

                return SummaryScreen(self.run, self.session.pack, self.session.last_replay())
            case "map":
                from tui_battle.ui.run.map import MapScreen

                return MapScreen(self)
            case "reward":
                from tui_battle.ui.run.reward import RewardScreen

                return RewardScreen(self)
            case "battle":
                return self._battle_screen()
            case kind:
                return _STOPS.get(kind, EventScreen)(self)

    def _battle_screen(self) -> GameScreen[Any]:
        from tui_battle.ui.battle.screen import BattleScreen
        from tui_battle.ui.run.bot_battle import BotBattleScreen

        session = self.session
        battle, backdrop = session.battle(watched=True), scenes.backdrop(self.run)

        def save(_: object) -> None:
            assert isinstance(session, Session)
            session.save_battle()
            if notices := session.notices():
                screen.say(" ".join(notices))  # a dialog would break into a timed press

        screen = (
            BotBattleScreen(battle, backdrop)
            if self.is_watched
            else BattleScreen(battle, on_answer=save, backdrop=backdrop)
        )
        screen.way_out = self.way_out, screen.dismiss
        screen.controller.aid.record = session.records.timing
        screen.act = self._act_key()
        return screen
