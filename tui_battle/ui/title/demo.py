"""The demo: a bot fights battle after battle, from each tale in turn."""

from collections.abc import Sequence
from itertools import count
from random import Random

from tui_battle.battle.manager import Battle
from tui_battle.battle.roster import make_setup
from tui_battle.campaign.run.wording import tale_of
from tui_battle.database.model.records import Database
from tui_battle.ui.app import GameApp
from tui_battle.ui.run.bot_battle import BotBattleScreen


async def show_demo(app: GameApp, tales: Sequence[Database], seed: int) -> None:
    dice = Random(seed)
    for number in count(seed):
        database = tales[number % len(tales)]
        act = dice.choice(list(tale_of(database).acts.values()))
        troop = dice.choice([*(act.late or act.early), *act.elites, *act.bosses])
        battle = Battle(database, make_setup(database, troop, seed=dice.getrandbits(31)), watched=True)
        if not await app.ask(BotBattleScreen(battle, act.backdrop)):
            return
