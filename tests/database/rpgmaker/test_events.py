import pytest

from tests.database.project_builder import ProjectBuilder, block, command, effect, say, spelt_out
from tui_battle.database.faults import ContentError
from tui_battle.database.model import effects
from tui_battle.database.model.steps import Call, Choices, ChooseItem, Exit, InputNumber, Jump, Label
from tui_battle.database.rpgmaker.scripts import arguments

BY_VARIABLE = "$gameVariables.value(4)"


def steps_of(project, root, *commands):
    project.page(*commands)
    return project.read(root).troops["1"].pages[-1].steps


def said(steps, on=(), choose=0, most=20):
    """Follow the jumps, with these switches on, and give what is said. `choose` None cancels."""
    labels = {step.name: line for line, step in enumerate(steps) if isinstance(step, Label)}
    skipped = {f"!($gameSwitches.value({switch}))" for switch in on}
    line, texts = 0, []
    while line < len(steps) and len(texts) < most:
        step = steps[line]
        line += 1
        if isinstance(step, effects.Say):
            texts.append(step.text)
        elif isinstance(step, Jump) and step.when not in skipped:
            line = labels[step.label]
        elif isinstance(step, Choices):
            line = labels[step.cancel_label if choose is None else step.labels[choose]]
    return "".join(texts)


def branch(switch, then, otherwise=None):
    rest = [command(411), *block(*otherwise)] if otherwise else []
    return [command(111, 0, switch, 0), *block(*then), *rest, command(412)]


def loop(*commands):
    return [command(112), *block(*commands), command(413)]


@pytest.mark.parametrize(("on", "text"), [((), "dz"), ((1,), "acz"), ((1, 2), "abcz"), ((2,), "dz")])
def test_branches_nest_and_an_else_belongs_to_its_own_if(project, tmp_path, on, text):
    inner = [*say("a"), *branch(2, say("b")), *say("c")]
    assert said(steps_of(project, tmp_path, *branch(1, inner, say("d")), *say("z")), on) == text


@pytest.mark.parametrize(("on", "text"), [((), "abcabcab"), ((1,), "abz")])
def test_a_break_leaves_only_its_own_loop(project, tmp_path, on, text):
    inner = loop(*say("b"), command(113), *say("x"))
    outer = loop(*say("a"), *inner, *branch(1, [command(113)]), *say("c"))
    assert said(steps_of(project, tmp_path, *outer, *say("z")), on, most=8) == text


def test_a_break_outside_any_loop_ends_the_event(project, tmp_path):
    assert said(steps_of(project, tmp_path, *say("a"), command(113), *loop(*say("b")), *say("c"))) == "a"


def test_a_jump_into_a_branch_skips_its_else_whatever_the_label_is_called(project, tmp_path):
    then = [*say("x"), command(118, "line 10"), *say("a")]
    steps = steps_of(project, tmp_path, command(119, "line 10"), *branch(1, then, say("y")), *say("z"))
    assert said(steps) == "az"


@pytest.mark.parametrize(
    ("cancel", "choose", "text"),
    [(-1, 0, "az"), (-1, 1, "bz"), (1, None, "bz"), (-2, None, "cz"), (2, None, "cz")],
)
def test_a_choice_runs_one_block(project, tmp_path, cancel, choose, text):
    steps = steps_of(
        project, tmp_path, command(102, ["A", "B"], cancel),
        command(402, 0, "A"), *block(*say("a")), command(402, 1, "B"), *block(*say("b")),
        command(403, 6, None), *block(*say("c")), command(404), *say("z"),
    )  # fmt: skip
    assert said(steps, choose=choose) == text
    assert (steps[0].options, steps[0].cancel_label is None) == (("A", "B"), cancel == -1)


@pytest.mark.parametrize(("mz", "text"), [(False, "az"), (True, "z")])
def test_only_mz_can_skip_a_block(tmp_path, mz, text):
    assert said(steps_of(ProjectBuilder(mz), tmp_path, command(109), *block(*say("a")), *say("z"))) == text


def test_a_script_condition_is_reported_and_false(project, tmp_path):
    steps = steps_of(
        project, tmp_path, command(111, 12, "true"), *block(*say("a")), command(411), *block(*say("b"))
    )
    assert steps[0].what == "script condition `true`"
    assert said(steps) == "b"


def test_messages_gather_their_lines(project, tmp_path):
    steps = steps_of(
        project, tmp_path, command(101, "", 0, 0, 2, "Ansa"), command(401, "One"), command(401, "Two"),
        command(105, 2, False), command(405, "Long ago"),
    )  # fmt: skip
    assert [(step.speaker, step.text, step.scroll) for step in steps] == [
        ("Ansa", "One\nTwo", False),
        ("", "Long ago", True),
    ]


def test_each_command_becomes_its_step(project, tmp_path):
    for table in ("Items", "Weapons", "Armors", "CommonEvents"):
        project.add(table)
    expected = [
        ((103, 4, 3), InputNumber(variable="4", digits=3)),
        ((104, 4, 3), ChooseItem(variable="4", category="hidden_a")),
        ((115,), Exit()),
        ((117, 1), Call(script="1")),
        ((121, 19, 500, 1), effects.SetSwitches(ids=("19", "20"), value=False)),
        ((122, 0, 2, 5, 0, 3), effects.SetVariables(ids=("1", "2"), operation="%", value=3)),
        ((122, 1, 1, 0, 1, 4), effects.SetVariables(ids=("1",), value=BY_VARIABLE)),
        ((124, 0, 30), effects.Timer(seconds=30)),
        ((124, 1), effects.Timer()),
        ((125, 1, 0, 50), effects.GainGold(amount=-50)),
        ((126, 1, 0, 1, 4), effects.GainItem(item="1", amount=BY_VARIABLE)),
        ((128, 1, 1, 0, 2, True), effects.GainItem(item="armor:1", amount=-2, strip=True)),
        ((129, 1, 1, False), effects.ChangeMember(actor="1", leave=True)),
        ((221,), effects.Fade()),
        ((337, 0, 1, True), effects.Animate(on="troop", animation="hit")),
        ((223, [-9, 0, 9, 0], 60, True), effects.Screen(kind="tint", colour=(-9, 0, 9), seconds=1)),
        ((224, [255, 255, 255, 51], 30, False), effects.Screen(kind="flash", strength=0.2, wait=False)),
        ((225, 5, 9, 30, True), effects.Screen(kind="shake")),
        ((230, 15), effects.Screen(kind="wait", seconds=0.25)),
        ((241, {"name": "Tune"}), effects.Play(music="bgm/Tune 0.90 1.00")),
        ((242, 3), effects.Play(music="")),
        ((311, 0, 0, 1, 1, 4, False), effects.Gain(on="party", amount=f"-{BY_VARIABLE}", lethal=False)),
        ((312, 1, 4, 0, 0, 5), effects.Gain(on="actor_in:4", pool="mp", amount=5)),
        ((313, 0, 1, 0, 2), effects.AddState(on="actor:1", state="2", sure=True)),
        ((314, 0, 1), effects.RecoverAll(on="actor:1")),
        ((315, 0, 1, 0, 0, 90, True), effects.GainExperience(on="actor:1", amount=90)),
        ((316, 0, 1, 1, 0, 2, True), effects.GainLevels(on="actor:1", amount=-2)),
        ((317, 0, 1, 6, 0, 0, 3), effects.Grow(on="actor:1", param="agi", amount=3)),
        ((318, 0, 1, 1, 2), effects.Learn(on="actor:1", skill="2", forget=True)),
        ((319, 1, 1, 1), effects.Equip(on="actor:1", slot=0, piece="weapon:1")),
        ((319, 1, 3, 0), effects.Equip(on="actor:1", slot=2)),
        ((320, 1, "Bo"), effects.Rename(on="actor:1", name="Bo")),
        ((321, 1, 1, True), effects.ChangeClass(on="actor:1", class_id="1", keep_experience=True)),
        ((331, 0, 1, 0, 9, True), effects.Gain(on="enemy:0", amount=-9)),
        ((333, -1, 1, 2), effects.RemoveState(on="troop", state="2")),
        ((335, 2), effects.Appear(on="enemy:2")),
        ((336, 0, 1), effects.Transform(on="enemy:0", enemy="1")),
        ((339, 0, 0, 1, -2), effects.Force(on="enemy:0", skill="1", aim="last")),
        ((339, 1, 0, 2, 3), effects.Force(on="party", skill="2", aim=3)),
        ((340,), effects.End()),
        ((342, 0, 0, 0, 9), effects.Gain(on="enemy:0", pool="tp", amount=9)),
        ((353,), effects.End(outcome="defeat")),
    ]
    steps = steps_of(
        project, tmp_path, *(command(*given) for given, _ in expected), command(231, 1, "Picture")
    )
    assert [spelt_out(step) for step in steps] == [spelt_out(step) for _, step in expected]


def test_a_random_operand_is_rolled_for_each_variable(project, tmp_path):
    steps = steps_of(project, tmp_path, command(122, 1, 2, 0, 2, 3, 8))
    assert [(step.ids, step.value) for step in steps] == [((each,), "3 + Math.randomInt(6)") for each in "12"]


def test_the_second_slot_takes_a_weapon_from_one_who_dual_wields(project, tmp_path):
    project.add("Weapons")
    project.add("Armors")
    test, armor, _, label, weapon, _ = steps_of(project, tmp_path, command(319, 1, 2, 1))
    assert (test.when, test.label) == ("$gameActors.actor(1).isDualWield()", label.name)
    assert (armor.piece, weapon.piece) == ("armor:1", "weapon:1")


def test_only_common_events_that_a_battle_can_reach_are_read(project, tmp_path):
    project.add("CommonEvents", list=[command(117, 2)])
    project.add("CommonEvents", list=[command(117, 1)])
    project.add("Items", occasion=2, effects=[effect(44, project.add("CommonEvents"))])
    project.page(command(117, project.add("CommonEvents")), switchValid=False)
    project.page(command(117, 1))
    assert list(project.read(tmp_path).scripts) == ["1", "2"]


def test_text_in_place_of_a_number_never_reaches_a_formula(project, tmp_path):
    with pytest.raises(
        ContentError, match=r"troop 1 \(One Mudling\): page 1, line 2: parameter 2 .* a number"
    ):
        steps_of(project, tmp_path, command(108, ""), command(111, 0, "1) || (1", 0))


def test_ranges_that_add_up_past_the_limit_are_refused(project, tmp_path, monkeypatch):
    monkeypatch.setattr(arguments, "MAX_IDS_IN_RANGES", 30)
    with pytest.raises(ContentError, match="more than 30 switches and variables"):
        steps_of(project, tmp_path, command(121, 1, 20, 0), command(121, 1, 20, 1))


def test_a_flash_stays_within_what_the_editor_allows(project, tmp_path):
    (flash,) = steps_of(project, tmp_path, command(224, [999, -5, 0, 999], 10**9, True))
    assert (flash.colour, flash.strength, flash.seconds) == ((255, 0, 0), 1, 999 / 60)
