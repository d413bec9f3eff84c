"""Where the monkey is let in. A scene takes dice and a folder of its own, and gives the first screen."""

from functools import cache, partial
from itertools import cycle

from msgspec.structs import replace

from tests.battle.generated import generated_pack
from tests.database.project_builder import block, command, say
from tests.ui.run.stops import STOPS, stop
from tests.ui.workshop.projects import opened, village
from tui_battle.battle.manager import Battle
from tui_battle.battle.players import make_player, play_out, watched_bot
from tui_battle.battle.roster import fightable_troops, make_setup
from tui_battle.campaign import bot
from tui_battle.campaign.new_run import RunChoices
from tui_battle.campaign.practice import exercises
from tui_battle.campaign.session import Session
from tui_battle.campaign.start import Start
from tui_battle.campaign.storage.timing_record import TimingRecord
from tui_battle.database.loading import BUILT_IN, load
from tui_battle.ui.practice.room import PracticeRoomScreen
from tui_battle.ui.title.library import Library
from tui_battle.ui.title.title import TitleScreen
from tui_battle.ui.workshop.picker import PickerScreen
from tui_battle.ui.workshop.replay import ReplayScreen
from tui_battle.ui.workshop.test_battle import TestBattleScreen

AWKWARD_NAMES = ("[/", "[b]Imp", "[/b]", "%1 {0} %s", "森の大きな熊" * 4, "\\N[1]", "W" * 60, "x")
NAMED = ("actors", "classes", "enemies", "troops", "skills", "items", "equipment", "states")
LONGEST_WALK = 135
"""Decisions, which is about a whole run."""

tale = cache(load)


@cache
def pushover(pack):
    """The tale under awkward names, and so easy on `story` that a monkey gets through it."""
    database, names = tale(pack), cycle(AWKWARD_NAMES)
    tables = {
        table: {key: replace(entry, name=next(names)) for key, entry in getattr(database, table).items()}
        for table in NAMED
    }
    story = replace(database.tale.story, enemy_hp=0.02, enemy_damage=0.01)
    return replace(database, tale=replace(database.tale, story=story), **tables)


def walk(database, pack, seed, difficulty, decisions):
    """Leave a saved run so far along, with its records and replays."""
    with Session(database, pack) as session:
        run = session.begin(Start(seed, difficulty), "[b]Imp")
        for _ in range(decisions):
            if run.request.kind in ("ending", "game_over"):
                return
            if run.request.kind == "battle":
                play_out(session.battle(), make_player("random", seed))
                session.finish_battle()
            else:
                session.answer(bot.decide(run))


def played(battle, most_answers):
    player = make_player("random")
    battle.advance()
    while not battle.over and len(battle.answers) < most_answers:
        battle.answer(player.decide(battle))
        battle.advance()
    return battle


def any_battle(database, dice):
    troop, opening = dice.choice(fightable_troops(database)), dice.choice(["random", "party", "enemy"])
    level = dice.choice([None, None, None, 1, 99])
    setup = make_setup(database, troop, level, seed=dice.randrange(999), opening=opening, can_retry=True)
    return Battle(database, setup, watched=True)


def library():
    return Library({pack: tale(pack) for pack in BUILT_IN})


def title(dice, folder):
    return TitleScreen(library())


def title_entry(dice, folder):
    pack = dice.choice(BUILT_IN)
    walk(tale(pack), pack, dice.randrange(999), "story", dice.randrange(25))
    entry = dice.choice(["records", "records", "settings", "settings", "demo", "new_run"])
    return TitleScreen(Library({pack: tale(pack)}), lambda actions: getattr(actions, entry)())


def run(pack, dice, folder):
    database, difficulty = (pushover(pack), "story") if dice.random() < 0.7 else (tale(pack), "hard")
    walk(database, pack, dice.randrange(999), difficulty, dice.randrange(LONGEST_WALK))
    return TitleScreen(Library({pack: database}), lambda actions: actions.resume())


def saved_run(pack, dice, folder):
    """Whatever run is in the folder, or else a new one."""
    database = pushover(pack)
    with Session(database, pack) as session:
        if not session.occupied:
            session.begin(Start(dice.randrange(999), "story", kit=dice.choice(list(database.tale.kits))))
    return TitleScreen(Library({pack: database}), lambda actions: actions.resume())


def any_stop(dice, folder):
    return stop(dice.choice(list(STOPS)))


def ending(dice, folder):
    pack = dice.choice(BUILT_IN)
    walk(pushover(pack), pack, dice.randrange(999), "story", 999)
    return TitleScreen(Library({pack: pushover(pack)}), lambda actions: actions.resume())


def watched_run(dice, folder):
    pack = dice.choice(BUILT_IN)
    return TitleScreen(library(), lambda actions: actions.watch_run(pack, RunChoices()))


def battle(dice, folder):
    return TestBattleScreen(any_battle(dice.choice([tale, pushover])(dice.choice(BUILT_IN)), dice))


def generated(dice, folder):
    database = generated_pack(dice.randrange(10_000), dice.choice(BUILT_IN))
    return TestBattleScreen(any_battle(database, dice), dice.choice([None, None, watched_bot(0)]))


def picker(dice, folder):
    return PickerScreen(dice.choice([tale, pushover])(dice.choice(BUILT_IN)))


def practice(dice, folder):
    database = tale(dice.choice(["duo", "relay"]))
    return PracticeRoomScreen(database, dice.sample(exercises(database), 20), TimingRecord())


def replay(dice, folder):
    fought = played(any_battle(tale(dice.choice(BUILT_IN)), dice), dice.randrange(90))
    return ReplayScreen(Battle(fought.database, fought.setup, watched=True), fought.answers)


def project(dice, folder):
    return PickerScreen(opened(scripted_village(), folder / "project"))


def scripted_village():
    """An RPG Maker project whose script speaks, asks all that it can, and starts the timer."""
    builder = village()
    builder.system["switches"][1], builder.system["variables"][1] = "[/", "[b]Imp"
    for troop in (1, 3):
        builder.page(
            *say("\\C[2][b]Imp\\C[0] has \\V[1] \\G.\\$\n[/"),
            command(102, ["[/", "[b]Imp"], 1),
            command(402, 0, "[/"),
            *block(command(103, 1, 3), command(124, 0, 40)),
            command(402, 1, "[b]Imp"),
            *block(command(126, 2, 0, 0, 1), command(104, 2, 2), command(356, "Weather rain")),
            command(404),
            troop=troop,
            span=1,
            turnValid=True,
            turnA=0,
            turnB=1,
        )
    return builder


SCENES = {
    scene.__name__: scene
    for scene in (
        title,
        title_entry,
        any_stop,
        battle,
        generated,
        picker,
        practice,
        replay,
        project,
        ending,
        watched_run,
    )
}
SCENES |= {f"{pack}_run": partial(run, pack) for pack in BUILT_IN}
