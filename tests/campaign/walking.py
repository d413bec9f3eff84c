"""A small tale, and ways to walk through it."""

import shutil
from functools import cache
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from tui_battle.battle.manager import Battle
from tui_battle.battle.players import make_player, play_out
from tui_battle.campaign.run.requests import leaves
from tui_battle.campaign.run.run import Run
from tui_battle.campaign.start import Start
from tui_battle.database.loading import load

PACK = str(Path(__file__).parent / "short_walk")


@cache
def short_walk():
    return load(PACK)


@cache
def long_walk():
    """The same tale with kits, relics, forks, rerolls and a ladder."""
    with TemporaryDirectory() as folder:
        shutil.copytree(PACK, folder, dirs_exist_ok=True)
        shutil.copy(Path(__file__).with_name("extras.toml"), folder)
        database = load(folder)
    tale = database.tale
    hill = replace(tale.acts["hill"], bosses=("king", "queen"), boss_rewards=("banner",))
    tale = replace(
        tale,
        acts=tale.acts | {"hill": hill},
        ladder=("fat_foes", "dear_shops", "no_edge"),
        daily=("fat_foes", "dear_shops", "banner"),
        level_rewards=("vigour", "purse"),
        reroll_price=5,
        normal=replace(tale.normal, retries=2),
    )
    return replace(database, tale=tale)


def retold(**changes):
    """The tale with these fields changed."""
    return replace(short_walk(), tale=replace(short_walk().tale, **changes))


def run_at(*stops, database=None, seed=1, difficulty="normal", **party):
    """A run with just these stops on its agenda, and these changes to its party."""
    state = Run.begin(database or short_walk(), Start(seed, difficulty)).state
    state.agenda = list(stops)
    state.party = replace(state.party, **party)
    return Run(database or short_walk(), state)


def find(options, *labels):
    """The option at the end of this trail of labels."""
    found = next(option for option in options if option.label == labels[0])
    return find(found.children, *labels[1:]) if labels[1:] else found


def pick(run, *labels):
    run.answer(find(run.request.options, *labels).answer)


def manage(run, *labels):
    run.answer(find(run.party_menu(), *labels).answer)


def fight(run, policy="attack"):
    battle = Battle(run.database, run.request.setup, reporting=False)
    play_out(battle, make_player(policy))
    run.finish_battle(battle)
    return battle


def any_answer(run, dice, managing=0.0):
    options = run.request.options
    if run.request.can_manage and dice.random() < managing:
        options += run.party_menu()
    return dice.choice([option for option in leaves(options) if not option.refusal]).answer


def walk(run, seed=0, managing=0.0):
    """Play to the end at random, giving each request before it is answered."""
    dice = Random(seed)
    while not run.over:
        yield run.request
        if run.request.setup:
            fight(run)
        else:
            run.answer(any_answer(run, dice, managing))


class Walker:
    """Plays a session one decision at a time. What it decides depends only on where it is."""

    def __init__(self, session):
        self.session, self.battle = session, None

    def decide(self):
        session, run = self.session, self.session.run
        if run.request.setup is None:
            session.answer(any_answer(run, Random(repr(run.request) + repr(run.state.party))))
            return
        self.battle = battle = self.battle or session.battle()
        battle.advance()
        if battle.over:
            self.battle = None
            session.finish_battle()
        else:
            battle.answer(make_player("attack").decide(battle))
            session.save_battle()

    def until(self, reached):
        while not reached():
            self.decide()
        return self

    def finish(self):
        return self.until(lambda: self.session.run.over).session.run.state
