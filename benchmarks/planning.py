"""The keys that a round takes: first acts are played on the real screen, typing the smart bot's choices."""

import asyncio
from collections import Counter
from statistics import median

from msgspec.structs import replace

from benchmarks.harness import TALES, Row
from tests.ui.kit import play
from tui_battle.battle.manager import Battle
from tui_battle.battle.players import make_player
from tui_battle.battle.protocol.requests import Choose, CommandRequest, TargetRequest, open_entries
from tui_battle.campaign.bot import decide
from tui_battle.campaign.run.run import Run
from tui_battle.campaign.start import Start
from tui_battle.database.loading import load
from tui_battle.ui.battle.screen import BattleScreen

SEED = 1


def next_orders(battle, bot, count):
    """The bot's next commands, each with its target."""
    fork, orders = battle.fork(reporting=False), []
    while len(orders) < count:
        order = bot.decide(fork)
        fork.answer(order)
        fork.advance()
        if isinstance(fork.request, TargetRequest):
            fork.answer(target := bot.decide(fork))
            fork.advance()
            order = replace(order, target=target.key)
        orders.append(order)
    return orders


class Typist:
    """It uses digits, Right and Repeat wherever they save a key. Timed presses are not counted."""

    def __init__(self, player, bot):
        self.player, self.bot = player, bot
        self.battle, self.windows = player.screen.battle, player.screen.windows
        self.keys = Counter()

    async def press(self, *keys):
        self.keys[self.battle.state.round] += len(keys)
        await self.player.press(*keys)

    async def pick(self, place):
        menu = self.windows.current
        await self.press(
            *(
                [str(place + 1)]
                if place < 9
                else ["up"] * ((menu.index - place) % len(menu.entries)) + ["enter"]
            )
        )

    async def play(self):
        controller = self.player.screen.controller
        while not controller.finished:
            request = self.windows.current and self.battle.request
            if isinstance(request, CommandRequest):
                await self.command(request)
            elif request:
                answer = self.bot.decide(self.battle)
                self.player.screen.answer(answer if isinstance(answer, Choose) else Choose(0))
            elif controller.message.unread:
                await self.player.press("enter")
            if not self.windows.current:
                await self.player.wait(1, 1)

    async def command(self, request):
        orders = self.windows.orders
        if not request.actor:
            await self.press("enter")
            return
        slots = orders.slots[orders.slots.index(orders.slot) :] if orders.slots else ()
        wanted = next_orders(self.battle, self.bot, len(slots) or 1)
        if len(slots) > 2 and all(
            is_same(orders.latest(slot), each) for slot, each in zip(slots, wanted, strict=True)
        ):
            await self.press("r", "r")
            return
        for place, order in enumerate(wanted):
            if place < len(wanted) - 1 and is_same(self.windows.order, order):
                await self.press("right")
            else:
                await self.choose(order)

    async def choose(self, order):
        given = len(self.battle.answers)
        while len(self.battle.answers) == given:
            entries = [entry.value for entry in self.windows.current.entries]
            leads = [[(each.verb, each.key) for each in open_entries([entry])] for entry in entries]
            place = next((at for at, found in enumerate(leads) if (order.verb, order.key) in found), None)
            if place is not None:
                await self.pick(place)
            elif order.verb == "switch":
                await self.press("right")
            else:
                await self.press("escape")
        if self.windows.current and isinstance(request := self.battle.request, TargetRequest):
            await self.pick(request.candidates.index(order.target) if order.target else 0)


def is_same(order, command):
    if order is None or (order.command.verb, order.command.key) != (command.verb, command.key):
        return False
    return order.command.target == command.target or not order.skill.target.startswith(("one", "any"))


async def first_act(tale, seed):
    run, counts = Run.begin(load(tale), Start(seed)), []
    while (request := run.request) and run.state.act == 0:
        if request.setup is None:
            run.answer(decide(run))
            continue
        battle = Battle(run.database, request.setup, watched=True)
        async with play(BattleScreen(battle), speed="instant", timing="off") as player:
            typist = Typist(player, make_player("smart", seed))
            await typist.play()
        counts += typist.keys.values()
        run.finish_battle(battle)
    return counts


def rows():
    for tale in TALES:
        counts = asyncio.run(first_act(tale, SEED))
        yield Row(
            f"Keys a round in a first act, median, {tale}",
            "6",
            f"{median(counts):g}, of {len(counts)} rounds",
        )
