"""Buying and selling."""

from tui_battle.campaign.run.requests import Option
from tui_battle.campaign.run.wording import thing
from tui_battle.ui.run.stop import MenuStopScreen


class ShopScreen(MenuStopScreen):
    def answer(self, option: Option) -> None:
        super().answer(option)
        if option.verb == "buy":
            self.say(f"Bought {option.label} for {option.detail}.", "good")
        elif option.verb == "sell":
            self.say(f"Sold {thing(self.run.database, option.key).name} for {option.detail}.", "good")
