import pytest
from msgspec.structs import replace

from tests.battle.kit import Fight, pack
from tui_battle.battle.protocol import events
from tui_battle.battle.protocol.requests import Cancel, Choose, Edit, IllegalAnswerError
from tui_battle.battle.roster import make_setup

COUNT = '{ do = "variable", ids = ["n"], operation = "+", value = 1 }'


def scripted(*steps, page="", text="", **options):
    return Fight(pack(f"troops.fight.pages = [{{ {page} steps = [{', '.join(steps)}] }}]", text), **options)


def said(duel):
    return [event.text for event in duel.events(events.Said)]


def say(text):
    return f'{{ do = "say", text = "{text}" }}'


@pytest.mark.parametrize(
    ("page", "runs"),
    [
        ("", 1),
        ('span = "turn",', 4),
        ('span = "turn", turn_end = true,', 3),
        ('span = "turn", when = "turn == 2",', 1),
        ('span = "moment", when = "$gameVariables.value(\'n\') < 7",', 7),
    ],
)
def test_a_page_runs_as_often_as_its_span_and_condition_allow(page, runs):
    duel = scripted(COUNT, page=page).do("guard").do("guard").do("guard")

    assert duel.battle.state.variables["n"] == runs


def test_a_page_runs_after_the_action_that_met_its_condition():
    duel = scripted(say("Ow"), page='when = "a.hp < a.mhp",').do("attack")
    kinds = [type(event) for event in duel.told]

    assert kinds.index(events.ActionEnded) < kinds.index(events.Said)
    assert duel.moves()[-1] == ("e0", "wait")


def test_jumps_calls_and_exits_steer_a_script():
    aside = f'scripts.aside.steps = [{say("in")}, {{ do = "exit" }}, {say("never")}]'
    duel = scripted(
        '{ do = "label", name = "top" }', COUNT, '{ do = "call", script = "aside" }',
        '{ do = "jump", label = "top", when = "v[\'n\'] < 2" }', say("out"), text=aside,
    )  # fmt: skip

    assert said(duel) == ["in", "in", "out"]


def test_an_endless_script_stops_as_a_time_out():
    assert (
        scripted('{ do = "label", name = "top" }', '{ do = "jump", label = "top" }').battle.outcome
        == "timeout"
    )


def test_a_skills_script_runs_after_it_even_if_it_missed():
    text = f"""
    scripts.aside.steps = [{say("after")}]
    skills.attack = {{ success = 0, effects = [{{ do = "script", script = "aside" }}] }}
    """
    assert said(Fight(pack(text)).do("attack")) == ["after"]


@pytest.mark.parametrize(
    ("answer", "text"), [(Choose(0), ["a", "b", "c"]), (Choose(1), ["b", "c"]), (Cancel(), ["c"])]
)
def test_a_choice_goes_on_from_its_label(answer, text):
    choices = '{ do = "choices", options = ["A", "B"], labels = ["a", "b"], cancel_label = "c" }'
    duel = scripted(choices, *(f'{{ do = "label", name = "{name}" }}, {say(name)}' for name in "abc"))

    duel.answer(answer)

    assert said(duel) == text


def test_a_number_must_fit_its_digits_and_is_kept():
    duel = scripted('{ do = "input_number", variable = "n", digits = 2 }')
    with pytest.raises(IllegalAnswerError, match="digits: 2"):
        duel.answer(Choose(100))

    duel.answer(Choose(42))

    assert duel.battle.party_after().variables == {"n": 42}


def test_choosing_an_item_keeps_its_number():
    ask = '{ do = "choose_item", variable = "n" }'
    duel = scripted(ask, text="items.a = {}\nitems.b = {}", party={"bag": {"b": 1}})

    duel.answer(Choose(0))

    assert duel.battle.state.variables["n"] == 2


def test_after_an_abort_the_script_runs_on_until_it_next_waits():
    duel = scripted('{ do = "end" }', COUNT, say("Bye"), COUNT)

    assert (duel.battle.outcome, duel.battle.state.variables["n"], said(duel)) == ("abort", 1, ["Bye"])


def test_a_scripted_defeat_is_game_over_even_where_losing_is_allowed():
    assert scripted(
        '{ do = "end", outcome = "defeat" }', text="troops.fight.can_lose = true"
    ).battle.game_over


def test_a_withdrawal_is_a_win_that_pays_nothing():
    battle = scripted('{ do = "end", outcome = "withdraw" }', text="enemies.foe.gold = 9").battle

    assert (battle.outcome, battle.state.gold) == ("victory", 0)


def test_the_debug_screen_sets_switches_and_variables_and_the_request_waits_on():
    duel = scripted(say("On"), page="when = \"$gameSwitches.value('s') && v['n'] == 3\",")
    request = duel.request

    duel.answer(Edit("switch", "s", 1)), duel.answer(Edit("variable", "n", 3))

    assert duel.request is request
    assert said(duel.do("guard")) == ["On"]


def test_what_cannot_be_followed_is_told_once():
    duel = scripted(*['{ do = "unsupported", what = "a plugin" }'] * 2)

    assert (
        duel.battle.unsupported == [event.what for event in duel.events(events.NotFollowed)] == ["a plugin"]
    )


def test_in_mz_an_action_forced_while_a_side_is_down_waits_for_the_script_to_raise_it():
    duel = scripted(
        '{ do = "gain", on = "troop", amount = -999 }', '{ do = "force", on = "party", skill = "attack" }',
        '{ do = "recover_all", on = "troop" }', say("Not yet"), text='system.dialect = "mz"',
    )  # fmt: skip
    kinds = [type(event) for event in duel.told]

    assert duel.moves() == [("ahero", "attack")]
    assert kinds.index(events.Said) < kinds.index(events.ActionStarted)


def test_a_renamed_hero_speaks_under_the_new_name():
    database = pack('troops.fight.pages = [{ steps = [{ do = "say", speaker = "Hero", text = "Ho!" }] }]')
    (member,) = make_setup(database, "fight").party.members
    fight = Fight(database, party={"members": (replace(member, name="Wren"),)})

    assert [said.speaker for said in fight.events(events.Said)] == ["Wren"]
