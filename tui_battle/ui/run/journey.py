"""A run on screen: it opens the screen that each request calls for, and hands the answers on."""

from collections.abc import Callable

from tui_battle.campaign.run.requests import Option, RequestKind, leaves
from tui_battle.campaign.session import ACHIEVEMENT, Session
from tui_battle.campaign.storage.records import Records
from tui_battle.stage.stills.posed_scene import PosedScene
from tui_battle.stage.stills.still import Placed
from tui_battle.ui.app import GameApp
from tui_battle.ui.battle.screen import BattleScreen
from tui_battle.ui.run import tableaux
from tui_battle.ui.run.dialog import Dialog
from tui_battle.ui.run.map import MapScreen
from tui_battle.ui.run.party import PartyScreen
from tui_battle.ui.run.reading import EndingScreen, ReadingScreen
from tui_battle.ui.run.reward import RewardScreen
from tui_battle.ui.run.stop import FittingScreen, ShopScreen, StopScreen
from tui_battle.ui.run.summary import SummaryScreen
from tui_battle.ui.run.watching import BotBattleScreen, Unsaved
from tui_battle.ui.screen import GameScreen
from tui_battle.ui.text import spaced

_SCREENS: dict[RequestKind, type[StopScreen]] = {
    "opening": ReadingScreen,
    "act": ReadingScreen,
    "story": ReadingScreen,
    "ending": EndingScreen,
    "map": MapScreen,
    "reward": RewardScreen,
    "shop": ShopScreen,
    "wear": FittingScreen,
}


class Journey:
    """With a session the player plays, and it is closed at the end. Without one, a bot does."""

    def __init__(self, game: GameApp, keeper: Session | Unsaved) -> None:
        assert keeper.run is not None
        self.game, self.run, self._keeper = game, keeper.run, keeper
        self.is_watched = isinstance(keeper, Unsaved)
        self.way_out = "Back to the title" if self.is_watched else "Save and go to title", self.leave
        self._screen: GameScreen | None = None
        if isinstance(keeper, Session):
            game.saving = keeper.is_saving

    @property
    def records(self) -> Records:
        return self._keeper.records

    def go_on(self) -> None:
        """Show whatever the run asks for now."""
        old, self._screen = self._screen, self._next_screen()
        if old in self.game.stack:
            self.game.replace(old, self._screen)
        else:
            self.game.open(self._screen, self._closed)
        self._give_notices()

    def answer(self, option: Option) -> None:
        before = self.run.request
        stays = before is not None and option not in leaves(before.options)
        self._keeper.answer(option.answer)
        stays |= (
            option.verb in ("buy", "sell")
            and self.run.request is not None
            and self.run.request.kind == "shop"
        )
        if stays and isinstance(self._screen, StopScreen):
            self._screen.reload()
            self._give_notices()
        else:
            self.go_on()

    def manage(self, option: Option) -> None:
        """Take one of the party menu's answers."""
        self._keeper.answer(option.answer)
        self._give_notices()

    def open_party(self, then: Callable[[], object]) -> None:
        asked = self.run.request

        def closed(_: object) -> None:
            # Putting on a new piece from the party menu settles the question of who wears it.
            now = self.run.request
            if asked and now and (asked.kind, asked.title) == (now.kind, now.title):
                then()
            else:
                self.go_on()

        self.game.open(PartyScreen(self), closed)

    def leave(self) -> None:
        if self._screen:
            self._screen.close()

    def _closed(self, battle: object) -> None:
        """A battle closes with itself once it is over; anything else is the way out of the run."""
        if battle:
            self._keeper.finish_battle()
            self.go_on()
        elif isinstance(self._keeper, Session):
            self._keeper.close()
            self.game.saving = None
            if notices := self._keeper.notices():
                self.game.open(Dialog("Saved games", spaced(notices)))

    def _next_screen(self) -> GameScreen:
        request, keeper = self.run.request, self._keeper
        if request is None:
            return SummaryScreen(self.run)
        if request.kind != "battle":
            return _SCREENS.get(request.kind, StopScreen)(self)
        battle, backdrop = keeper.battle(watched=True), tableaux.backdrop(self.run)
        if isinstance(keeper, Unsaved):
            screen: BattleScreen = BotBattleScreen(battle, backdrop)
        else:
            screen = BattleScreen(battle, on_answer=lambda _: self._save_battle(keeper), backdrop=backdrop)
        screen.way_out = self.way_out
        return screen

    def _save_battle(self, session: Session) -> None:
        """A dialog would break into a timed press, so trouble goes in the hint line."""
        session.save_battle()
        if notices := session.notices():
            self.game.top.say(" ".join(notices))

    def _give_notices(self) -> None:
        for notice in reversed(self._keeper.notices()):
            if notice.startswith(ACHIEVEMENT):
                trophy = self.run.database.art, PosedScene(groups=((Placed("prop_trophy"),),))
                name, _, feat = notice.removeprefix(ACHIEVEMENT).partition(". ")
                dialog = Dialog("Achievement", [[(name, "accent")], feat], picture=trophy)
                dialog.page.centred = True
                self.game.open(dialog)
            else:
                self.game.open(Dialog("Saved games", [notice]))
