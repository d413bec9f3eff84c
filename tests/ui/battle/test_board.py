"""The planning board, and the keys that a round takes."""

from msgspec.structs import replace

from tests.ui.battle.arena import DUO, RELAY, asked, battle, database, fight
from tui_battle.battle.manager import Battle
from tui_battle.battle.protocol.requests import Command, Target

ATTACK, GUARD, SPARK, SWEEP, ITEM = "1", "2", "3", "4", "7"


def row(player, name):
    board = player.screen.panels.board.region
    return next(
        line[board.x :] for line in player.lines[board.y : board.bottom] if name in line[board.x :][:12]
    )


def orders(battle):
    return [answer for answer in battle.answers if isinstance(answer, Command) and answer.verb != "fight"]


async def test_the_board_follows_the_cursor_and_takes_in_the_orders_given():
    async with fight() as player:
        assert "40→20" in (await player.press("enter")).text
        assert "40→10" in (await player.press("down", "down")).text
        assert "40→KO" in (await player.press("enter", "enter")).text
        assert "Spark ▸Slug A" in row(player, "Maren") and "stopped" in player.text


async def test_a_heros_row_has_what_is_coming_at_it_and_where_it_will_stand():
    async with fight() as player:
        threatened = row(player, "Pim")
    assert "80→73" in threatened and "◂Nip 7" in threatened


async def test_a_settled_order_is_given_as_certain():
    settled = replace(database(), system=replace(database().system, settled_order=True))
    async with fight(Battle(settled, battle().setup, watched=True)) as player:
        assert "Turn 1  Maren › Pim › Slug" in player.text


async def test_a_blow_that_can_be_blocked_has_both_figures():
    async with fight("slug", DUO, size=(120, 36)) as player:
        await player.press("up")
        assert "if blocked" in row(player, "Ada")


async def test_an_unspied_enemy_shows_what_it_takes_and_never_what_it_has():
    async with fight("slug", RELAY) as player:
        await player.press("down")
        assert "takes 10" in player.text and "KO" not in player.text and "knocks out" not in player.text


async def test_against_a_lone_enemy_each_attack_is_one_key_and_the_party_is_asked_once():
    sturdy = replace(database().enemies["imp"], stats=database().enemies["imp"].stats | {"mhp": 900})
    lasting = replace(database(), enemies=database().enemies | {"imp": sturdy})
    async with fight(Battle(lasting, battle("imp").setup, watched=True)) as player:
        assert "Turn 2" in (await asked(player, "enter", "enter", "enter")).text
        assert "Turn 3" in (await asked(player, "enter", "enter")).text
        assert player.screen.battle.answers[:5] == [Command("fight"), *[Command("attack"), Target("e0")] * 2]
        assert "Escape" in (await player.press("escape")).text


async def test_a_heal_starts_on_the_most_wounded():
    async with fight() as player:
        await asked(player, "enter", GUARD, ATTACK, "1")
        assert (await player.press(ITEM, "1")).app.focused.entry.label == "Pim"


async def test_repeat_shows_its_round_and_plays_it_on_a_second_press():
    async with fight() as player:
        assert "Repeat" not in player.lines[-1]
        fought = (await asked(player, "enter", ATTACK, "2", GUARD)).screen.battle
        await player.press("r")
        assert fought.turn == 1 and "R Go" in player.lines[-1]
        assert "Attack ▸Slug B" in row(player, "Maren") and "Guard" in row(player, "Pim")
        await asked(player, "r")
        assert orders(fought)[2:] == [Command("attack", target="e1"), Command("guard")]
        assert fought.turn == 2


async def test_any_order_can_be_changed_and_the_others_are_kept():
    async with fight() as player:
        fought = (await asked(player, "enter", ATTACK, "2", GUARD)).screen.battle
        await player.press("r", "left")
        assert "Guard" in row(player, "Pim")
        await asked(player, SPARK, "1", "r")
        assert [order.key or order.verb for order in orders(fought)[-2:]] == ["spark", "guard"]
        assert fought.turn == 2


async def test_right_takes_the_order_shown_but_never_starts_the_round():
    async with fight() as player:
        fought = (await player.press("enter", "right", "right", "right")).screen.battle
        assert (orders(fought), fought.turn) == ([Command("attack", target="e0")], 0)


async def test_repeating_moves_on_to_an_enemy_that_still_stands():
    async with fight() as player:
        await asked(await asked(player, "enter", SPARK, "1", ATTACK, "1"), "r", "r")
        assert orders(player.screen.battle)[-2] == Command("skill", "spark", "e1")


async def test_repeating_stops_at_a_command_that_can_no_longer_be_given():
    async with fight() as player:
        await asked(await asked(player, "enter", ITEM, "1", "1", "4", "1", "1"), "r", "r")
        assert player.screen.battle.turn == 1 and player.screen.windows.chooser


async def test_in_relay_repeat_shows_everyones_moves_first():
    async with fight("gunner", RELAY, timing="off") as player:
        for _ in range(3):
            await asked(player, "2")
        fought = (await player.press("r")).screen.battle
        assert fought.turn == 2 and all("Thump" in row(player, name) for name in ("Ada", "Bo", "Cy"))
        await asked(player, "r")
        assert fought.turn == 3


async def test_a_scripts_question_leaves_the_partys_hp_in_sight():
    async with fight("talker") as player:
        assert "Maren 120/120" in player.text and player.app.focused is player.screen.windows.choice


async def test_inspect_gives_an_intents_figure():
    async with fight() as player:
        assert "Nip at Pim for 7" in (await player.press("enter", "enter", "i")).text


async def test_a_saved_battle_can_resume_while_a_target_is_being_chosen():
    answers = [Command("fight"), Command("attack")]
    resumed = Battle.resumed(database(), battle().setup, answers, watched=True)

    async with fight(resumed) as player:
        await asked(player, "down", "enter")

    assert resumed.answers[2] == Target("e1")
