"""How `samples.tar.xz` and `content/editions` were made. It runs only on release 1.0 (commit 6ff238f):

cd CHECKOUT_OF_1.0 && PYTHONPATH=. python THIS_FILE OUTPUT_FOLDER
"""

import gzip
import json
import os
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import msgspec
from tui_battle.campaign.settings import Settings, save_settings

from tests.database import project_builder as rm
from tui_battle.battle.manager import Battle
from tui_battle.battle.players import make_player, play_out
from tui_battle.battle.roster import fightable_troops, make_setup
from tui_battle.campaign import guide, replays
from tui_battle.campaign.session import Session
from tui_battle.database.loading import BUILT_IN, load

ROOT = Path("/tmp/games")
KINDS = {"opening", "act", "story", "map", "battle", "reward", "wear", "shop", "camp", "event", "game_over"}


def write_project(folder, mz):
    project = rm.ProjectBuilder(mz)
    add = project.add
    sting = add("States", name="Stung", traits=[rm.trait(22, 7, -0.08)], autoRemovalTiming=2, maxTurns=4)
    dazed = add("States", name="Dazed", restriction=2, autoRemovalTiming=1, maxTurns=2, removeByDamage=True)
    skills = [
        add(
            "Skills", name="Ember", mpCost=4, hitType=2, damage=rm.damage("a.mat * 3 - b.mdf", 1, 2, 20, True)
        ),
        add("Skills", name="Nettles", scope=2, damage=rm.damage("12"), effects=[rm.effect(21, sting, 0.7)]),
        add(
            "Skills",
            name="Whirl",
            scope=4,
            hitType=1,
            damage=rm.damage("a.atk"),
            effects=[rm.effect(21, dazed, 0.3)],
        ),
        add("Skills", name="Sip", mpCost=2, damage=rm.damage("18 + v[1]", 5, variance=10)),
        add(
            "Skills", name="Mend", scope=7, mpCost=3, damage=rm.damage("40", 3), effects=[rm.effect(31, 2, 3)]
        ),
    ]
    project.row("Classes")["learnings"] = [{"level": 1, "skillId": skill} for skill in skills]
    project.system["partyMembers"].append(add("Actors", name="Brisk"))
    add("Items", name="Broth", effects=[rm.effect(11, 0, 0.3, 10)])
    wasp = add(
        "Enemies",
        name="Wasp",
        params=[160, 20, 26, 8, 16, 8, 24, 12],
        actions=[*map(rm.action, [1, *skills])],
    )
    nest = add("Troops", name="Nest", members=[rm.member(wasp), rm.member(1), rm.member(wasp, hidden=True)])
    project.page(*rm.say("It hums."), rm.command(122, 1, 1, 0, 2, 1, 9), troop=nest)
    project.page(rm.command(335, 2), troop=nest, turnValid=True, turnA=2, turnB=0)
    project.write(folder)


def write_replays(name, pack, policies):
    database = load(pack)
    for number, troop in enumerate(fightable_troops(database)):
        for seed, policy in enumerate(policies, number):
            opening = ("normal", "party", "enemy", "random")[seed % 4]
            battle = Battle(database, make_setup(database, troop, seed=seed, opening=opening))
            play_out(battle, make_player(policy, seed, 0.7))
            replays.write_replay(ROOT / f"replays/{name}/{troop}-{seed}.json", replays.record(pack, battle))


def standing(run):
    party = run.state.party
    members = [[member.actor, member.level, member.hp, member.mp] for member in party.members]
    return {
        "kind": run.request and run.request.kind,
        "gold": party.gold,
        "bag": party.bag,
        "members": members,
    }


def play(pack, seed):
    """A run as stages. Each is a save, the steps that follow it, and where they lead."""
    shutil.rmtree(ROOT / "data", ignore_errors=True)
    stages, seen = [], set()
    with Session(load(pack), pack) as session:
        run = session.begin(seed, name="Tamsin")

        def keep(kind):
            if (kind, run.state.act) not in seen:
                seen.add((kind, run.state.act))
                session.flush()
                (save,) = (ROOT / "data").rglob("run.json")
                stages.append({"kind": kind, "save": save.read_text(), "from": standing(run), "steps": []})

        def step(what, answer=None):
            stages[-1]["steps"].append([what, msgspec.to_builtins(answer)])

        while run.request and run.state.tally.get("retries", 0) < 12:
            keep(run.request.kind)
            if not run.request.setup:
                answer = (
                    run.request.options[0].answer
                    if run.request.kind in ("game_over", "lesson")
                    else guide.decide(run)
                )
                step("run", answer)
                session.answer(answer)
                continue
            careless = run.state.act == 1 and ("game_over", 1) not in seen
            player, battle = make_player("random" if careless else "smart", seed, 0.85), session.battle()
            while battle.advance() is not None and not battle.over:
                if len(battle.answers) == 9:
                    keep(f"mid-{run.state.agenda[0].kind}")
                step("battle", answer := player.decide(battle))
                battle.answer(answer)
                session.save_battle()
            step("finish")
            session.finish_battle()
    return stages, run


def write_run(name, pack, kinds):
    for seed in range(1, 40):
        stages, run = play(pack, seed)
        if run.won and kinds <= {stage["kind"] for stage in stages}:
            break
    for stage, following in zip(
        stages, [*(stage["from"] for stage in stages[1:]), standing(run)], strict=True
    ):
        stage["to"] = following
    (folder,) = (ROOT / "data/tui-battle/tales").iterdir()
    (folder / "lock").unlink()
    shutil.copytree(folder, ROOT / "finished" / folder.name)
    (ROOT / "runs").mkdir(exist_ok=True)
    (ROOT / f"runs/{name}.json").write_text(json.dumps({"folder": folder.name, "stages": stages}))
    print(name, seed, run.won, len(stages), sorted({stage["kind"] for stage in stages}))


def main(output):
    os.environ.update(XDG_DATA_HOME=str(ROOT / "data"), XDG_CONFIG_HOME=str(ROOT / "config"))
    for name in BUILT_IN:
        edition = gzip.compress(msgspec.json.encode(load(name)), mtime=0)
        (output / f"{name}-1.0.json.gz").write_bytes(edition)
        write_replays(name, name, ["smart", "random"])
        write_run(name, name, KINDS - {"wear"} | {"mid-boss", "mid-fight"})
        pack = str(ROOT / f"packs/new_{name}")
        subprocess.run([sys.executable, "-m", "tui_battle", "new", pack, "--rules", name], check=True)
        write_replays(f"new_{name}", pack, ["smart", "random", "random"])
    walk = str(shutil.copytree("tests/campaign/short_walk", ROOT / "packs/short_walk"))
    write_replays("short_walk", walk, ["random"])
    write_run("short_walk", walk, {"map", "shop"})
    for name in ("mv", "mz"):
        write_project(ROOT / f"packs/{name}", mz=name == "mz")
        write_replays(name, str(ROOT / f"packs/{name}"), ["smart", "auto", *["random"] * 4])
    save_settings(
        Settings(
            speed="fast",
            timing="relaxed",
            latency_ms=40,
            fps=30,
            colours="256",
            ascii=True,
            keys={"up": ("w",)},
        )
    )
    with tarfile.open(output / "samples.tar.xz", "w:xz") as archive:
        for part in ("config", "finished", "packs", "replays", "runs"):
            archive.add(ROOT / part, part, filter=lambda file: file.replace(uname="", gname="", deep=False))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
