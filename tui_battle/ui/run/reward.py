"""A choice of rewards, as cards."""

from functools import partial

from textual.app import ComposeResult
from textual.containers import Center
from textual.widgets import Label

from tui_battle.campaign.run.requests import Option
from tui_battle.stage.stills.posed_scene import PosedScene
from tui_battle.ui.run import scenes
from tui_battle.ui.run.details import summary_lines
from tui_battle.ui.run.stop import StopScreen
from tui_battle.ui.text import Line, wrap
from tui_battle.ui.themes import content
from tui_battle.ui.widgets.card import Card, CardRow, Choice, ChoiceButton, ChoiceGroup
from tui_battle.ui.widgets.lines_panel import LinesPanel
from tui_battle.ui.widgets.scenery import Scenery


class RewardScreen(StopScreen):
    """Each prize is a card. Under them are the buttons that reroll or refuse them."""

    HINTS = {"confirm": "Take"}

    def compose_panel(self) -> ComposeResult:
        request = self.request
        offers = [option for option in request.options if option.verb == "take"]
        others = list(enumerate(request.options))[len(offers) :]
        yield Center(Label(content([(request.title, "accent"), (f"  {request.text}", "dim")])))
        with ChoiceGroup():
            yield Center(CardRow(*(self._card(index, offer) for index, offer in enumerate(offers))))
            buttons = (
                ChoiceButton(at, each.label + f" ({each.detail})" * bool(each.detail)) for at, each in others
            )
            yield Center(*buttons, id="buttons")

    def scene(self) -> PosedScene:
        """The party cheers over the cards, where there is room."""
        place = scenes.backdrop(self.run)
        if self.has_class("-tall"):
            self.scenery.front = self.query_one(Label)
            return PosedScene(place, (scenes.party(self.run, "victory"),))
        self.scenery.front = None
        return PosedScene(place, dim=0.3)

    def on_resize(self) -> None:
        self.call_later(self.show_scene)

    def reload(self) -> None:
        super().reload()
        for words in self.query(LinesPanel):
            words.rewind()

    def highlighted(self) -> Option:
        return self.request.options[self.query_one(ChoiceGroup).index]

    def point_at(self, option: Option) -> None:
        self.query_one(ChoiceGroup).action_select(self.request.options.index(option))

    def on_choice_picked(self, event: Choice.Picked) -> None:
        option = self.request.options[event.index]
        if option.refusal:
            self.say(option.refusal)
        else:
            self.choose(option)

    def _card(self, index: int, offer: Option) -> Card:
        icon = Scenery(self.run.database.art, PosedScene(groups=(self.illustration(offer),)))
        return Card(index, offer.label, icon, LinesPanel(partial(self._words, index), classes="bare"))

    def _words(self, index: int, width: int) -> list[Line]:
        offer = self.request.options[index]
        return [
            *(wrap(offer.detail, width, "magic") if offer.detail else []),
            *summary_lines(self.run, offer, width),
        ]
