"""What a maker sees of a project's events in a test battle."""

import pytest

from tests.database.project_builder import ProjectBuilder, block, command, say
from tests.ui.workshop.projects import opened, trial


@pytest.fixture
def project():
    return ProjectBuilder()


async def log_of(playing):
    async with playing as player:
        await player.until("Fight")
        return (await player.press("pageup")).text


def test_a_project_has_our_stand_ins_backdrop_and_animations(project, tmp_path):
    art = opened(project, tmp_path).art
    assert {"any_slime", "any_swordsman"} <= art.sprites.keys()
    assert "plain" in art.backdrops and "fire" in art.animations


async def test_a_warning_stays_until_the_first_answer(project, tmp_path):
    async with trial(project, tmp_path, warning="Mind the plugins") as player:
        assert "Mind the plugins" in (await player.until("Fight")).text
        assert "Mind the plugins" not in (await player.press("enter")).text


async def test_a_message_has_the_variables_and_names_of_its_own_moment(project, tmp_path):
    line = say(r"\N[1] counts \V[1], then \V[\V[1]]; \\V[1].")
    count_up = command(122, 1, 1, 1, 0, 1)
    project.page(count_up, *line, count_up, command(320, 1, "Bo"), *line)
    log = await log_of(trial(project, tmp_path))
    assert r"Ansa counts 1, then 1; \V[1]." in log and r"Bo counts 2, then 0; \V[1]." in log


@pytest.mark.parametrize(
    ("test", "told"),
    [
        ((3, 30, 0), "a branch on the timer"),
        ((11, "ok"), "a branch on a key"),
        ((12, "lucky()"), "script condition `lucky()`"),
    ],
)
async def test_the_log_says_when_a_branch_cannot_be_tested(project, tmp_path, test, told):
    project.page(command(111, *test), *block(*say("Taken")), command(411), *block(*say("Otherwise")))
    log = await log_of(trial(project, tmp_path))
    assert f"Not followed: {told}" in log and "Otherwise" in log and "Taken" not in log


async def test_the_timer_and_the_gold_are_in_sight_during_a_question(project, tmp_path):
    project.page(command(124, 0, 95), command(125, 0, 0, 12), *say(r"\$Pay?"), command(102, ["Yes", "No"], 1))
    async with trial(project, tmp_path) as player:
        text = (await player.until("Yes")).text
    assert "Time 1:3" in text and "12 G" in text and "Pay?" in text


async def test_places_that_only_a_plugin_would_fill_are_dropped_from_its_messages(project, tmp_path):
    project.system["terms"]["messages"]["emerge"] = "%1%2%3 turns up!"
    assert "Mudling turns up!" in await log_of(trial(project, tmp_path))


async def test_the_ending_counts_what_was_not_followed(project, tmp_path):
    project.page(command(355, "meteor()"), command(340))
    async with trial(project, tmp_path) as player:
        assert "1 not followed" in (await player.until("The battle is over.")).text
