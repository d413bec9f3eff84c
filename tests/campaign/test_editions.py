"""A run outlives whatever its author does to the pack."""

import gzip
import os
import shutil
from random import Random

import pytest
from msgspec.structs import replace

from tests.campaign.walking import PACK, Walker, manage, run_at, short_walk, walk
from tui_battle.campaign import record_pages
from tui_battle.campaign.run.run import Run
from tui_battle.campaign.session import Session
from tui_battle.campaign.start import Start
from tui_battle.campaign.storage import editions, records, replays
from tui_battle.campaign.storage.edits import carried_over
from tui_battle.campaign.storage.save_folder import folder_of
from tui_battle.campaign.storage.saves import saved_runs, stranded_runs
from tui_battle.database.fingerprint import fingerprint
from tui_battle.database.loading import load
from tui_battle.database.model.art import Sprite
from tui_battle.database.model.records import Enemy


@pytest.fixture
def pack(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: None)
    return shutil.copytree(PACK, tmp_path / "mine")


def opened(pack):
    return Session(load(str(pack)), str(pack))


def edit(pack, old, new):
    for file in pack.glob("*.toml"):
        file.write_text(file.read_text().replace(old, new))


def into_second_battle(pack):
    with opened(pack) as session:
        session.begin(Start(7))
        walker = Walker(session)
        walker.until(lambda: session.records.battles and walker.battle and walker.battle.answers)
    return session.run.state, walker.battle.answers


def kept_editions(pack):
    return list(folder_of(str(pack)).glob("editions/*"))


def test_after_an_edit_the_run_goes_on_as_it_was_begun_and_its_replays_verify(pack):
    state, answers = into_second_battle(pack)
    edit(pack, "tonic", "potion")
    edit(pack, "mhp = 20", "mhp = 200")

    with opened(pack) as session:
        assert (session.run.state, session.battle().answers) == (state, answers)
        assert "the item Tonic" in session.edits.words[-1] and "starts again" in session.edits.words[-1]
        Walker(session).finish()

    for path in folder_of(str(pack)).glob("replays/*"):
        replay = replays.read_replay(path)
        replays.verify(replay, replays.content_for(replay))


def test_on_the_edited_content_the_run_loses_only_what_was_announced(pack):
    state, _ = into_second_battle(pack)
    edit(pack, "tonic", "potion")

    with opened(pack) as session:
        party = session.take_edits().state.party
        assert party == replace(state.party, bag={k: n for k, n in state.party.bag.items() if k != "tonic"})
        assert session.battle().answers == []
    with opened(pack) as session:
        assert session.edits is None and "potion" in session.database.items


def test_an_edit_to_words_keeps_the_battle_on_either_content(pack):
    _, answers = into_second_battle(pack)
    edit(pack, "Mostly water", "Mostly tea")

    with opened(pack) as session:
        assert session.edits.losses == []
        session.take_edits()
        assert session.battle().answers == answers


def test_a_change_of_difficulty_says_that_the_battle_would_start_again(pack):
    into_second_battle(pack)
    edit(pack, "healing = 0.25", "enemy_hp = 2")

    with opened(pack) as session:
        assert "starts again" in session.edits.words[-1]


def test_a_run_survives_any_cut_or_is_told_that_it_cannot():
    old, dice, played = short_walk(), Random(1), 0
    run = Run.begin(old, Start(3))
    for _ in walk(run, managing=0.3):
        gear = dict(dice.sample(list(old.equipment.items()), 2))
        actors = {key: replace(actor, equips=()) for key, actor in old.actors.items() if dice.random() < 0.7}
        acts = dict(list(old.tale.acts.items())[: dice.randint(1, 2)])
        new = replace(old, items={}, equipment=gear, actors=actors, tale=replace(old.tale, acts=acts))
        edits = carried_over(run.state, old, new)
        assert carried_over(run.state, old, old) == (run.state, [], True)
        if edits.fits:
            assert carried_over(edits.state, new, new).losses == []
            assert Run(old, edits.state).status().members
            played += 1
        else:
            assert "can't go on" in edits.words[-1]
    assert played > 5


def test_an_edition_is_kept_while_a_save_or_a_replay_needs_it_and_no_longer(pack):
    into_second_battle(pack)
    edit(pack, "gold = 20", "gold = 21")

    with opened(pack) as session:
        session.begin(Start(7), replace=True)
    assert len(kept_editions(pack)) == 2
    with opened(pack) as session:
        Walker(session).finish()
        session.begin(Start(7))
        Walker(session).finish()
    assert [path.name for path in kept_editions(pack)] == [f"{editions.name_of(session.current)}.json.gz"]


def test_a_damaged_edition_is_made_again_from_an_unchanged_pack(pack):
    state, _ = into_second_battle(pack)
    kept_editions(pack)[0].write_bytes(b"junk")

    with opened(pack) as session:
        assert session.run.state == state and session.edits is None
    assert editions.contents(kept_editions(pack)[0])


def test_without_its_edition_an_edited_run_waits_for_the_player_and_a_new_run_keeps_its_save(pack):
    into_second_battle(pack)
    kept_editions(pack)[0].unlink()
    edit(pack, "tonic", "potion")

    with opened(pack) as session:
        assert session.run is None and session.occupied and session.edits.fits
        session.begin(Start(1), replace=True)
    assert (folder_of(str(pack)) / "run.kept-1.json").exists()


def test_a_pack_keeps_its_run_and_records_through_two_moves_and_a_copy_starts_afresh(pack):
    state, _ = into_second_battle(pack)
    for name in ("renamed", "again"):
        pack = pack.rename(pack.with_name(name))
        with opened(pack) as session:
            assert (session.run.state, session.edits, session.records.battles) == (state, None, 1)

    with opened(shutil.copytree(pack, pack.with_name("copy"))) as session:
        assert session.run is None
    assert [run.pack for run in saved_runs()] == [str(pack)]


def test_another_tale_does_not_inherit_what_a_deleted_pack_left(pack):
    into_second_battle(pack)
    other = pack.rename(pack.with_name("other"))
    edit(other, "Short Walk", "Long Haul")
    edit(other, "slime", "newt")

    with opened(other) as session:
        assert session.run is None and not session.records.battles


@pytest.mark.parametrize("harm", [shutil.rmtree, lambda pack: edit(pack, "[tale]", "[tale")])
def test_continue_works_though_the_pack_is_gone_or_broken(pack, harm):
    into_second_battle(pack)
    harm(pack)

    with Session.continued(saved_runs()[0].pack) as session:
        assert session.edits is None and "no longer loads" in session.notices()[0]
        assert Walker(session).finish().over


def test_a_run_that_cannot_go_on_is_explained_and_not_offered(pack):
    into_second_battle(pack)
    kept_editions(pack)[0].unlink()
    shutil.rmtree(pack)

    assert saved_runs() == [] and "waits for its pack" in stranded_runs()[0]


def test_an_achievement_that_the_tale_has_dropped_is_still_listed():
    lines = record_pages.achievements(
        short_walk(), records.Records(achievements={"early_bird": "2027-01-01"})
    )
    assert (lines[-1].label, lines[-1].detail) == ("Early Bird", "2027-01-01")


def test_an_edition_borrows_only_the_art_that_it_lacks():
    def drawn(root, **sprites):
        return replace(short_walk(), art=replace(short_walk().art, sprites=sprites, root=root))

    old, new = Sprite(pixels="a"), Sprite(pixels="b")
    art = editions.completed(drawn("", ada=old), drawn("/here", ada=new, bo=new)).art

    assert (art.sprites, art.root) == ({"ada": old, "bo": new}, "/here")
    assert editions.name_of(drawn("/here")) == editions.name_of(drawn("/there"))


class LaterEnemy(Enemy, frozen=True, kw_only=True):
    courage: float = 1


def test_a_fingerprint_moves_only_with_what_decides_a_battle():
    def with_enemy(enemy, **changes):
        return fingerprint(replace(short_walk(), enemies={"rat": enemy}, **changes))

    plain = with_enemy(Enemy())

    assert with_enemy(Enemy(name="Rat", description="Wet.", sprite="rat"), tale=None) == plain
    assert with_enemy(LaterEnemy()) == with_enemy(LaterEnemy(courage=1.0)) == plain
    assert plain not in (with_enemy(LaterEnemy(courage=2)), with_enemy(Enemy(gold=1)))


def test_an_edited_edition_is_not_trusted(pack):
    state, _ = into_second_battle(pack)
    (path,) = kept_editions(pack)
    path.write_bytes(gzip.compress(editions.contents(path).replace(b"tonic", b"toxic")))

    with opened(pack) as session:
        assert session.run.state == state and "tonic" in session.database.items
    assert b"toxic" not in editions.contents(path) != b""


def test_a_moved_pack_is_known_by_its_folder_and_enemies_though_its_title_and_rules_have_changed(pack):
    state, _ = into_second_battle(pack)
    (pack.parent / "elsewhere").mkdir()
    pack = pack.rename(pack.parent / "elsewhere" / pack.name)
    edit(pack, "Short Walk", "Long Haul")
    edit(pack, "mhp = 20", "mhp = 21")

    with opened(pack) as session:
        assert (session.run.state, session.records.battles) == (state, 1)


def test_gear_that_an_edit_makes_unwearable_is_announced_and_goes_in_the_bag(pack):
    into_second_battle(pack)
    edit(pack, 'equips = ["stick"]', 'traits = [{ kind = "seal_slot", of = "weapon" }]')

    with opened(pack) as session:
        piece = session.run.state.party.members[0].equips[0]
        assert "which goes in the bag" in session.edits.words[-1]
        assert piece in session.take_edits().state.party.bag


def test_a_run_with_a_weapon_in_each_hand_is_not_taken_for_an_edited_one(pack):
    edit(pack, 'equips = ["stick"]', 'equips = ["stick", "sword"], tags = ["dual_wield"]')
    with opened(pack) as session:
        assert session.begin(Start(7)).state.party.members[0].equips[:2] == ("stick", "sword")

    with opened(pack) as again:
        assert again.edits is None and again.run.state == session.run.state


def test_gear_that_another_piece_forces_off_goes_in_the_bag(pack):
    edit(pack, 'name = "Heart Pin",', 'name = "Heart Pin", traits = [{ kind = "seal_slot", of = "weapon" }],')
    run = run_at(database=load(str(pack)), bag={"heart_pin": 1})
    manage(run, "Badges", "Heart Pin", "Ada")

    assert run.state.party.bag == {"stick": 1}


def test_every_form_that_an_enemy_passed_through_counts_as_beaten(pack):
    forms = "".join(f'[enemies.{key}]\nstats.mhp = 20\nactions = ["nip"]\n' for key in ("grub", "moth"))
    (pack / "forms.toml").write_text(forms)
    steps = ", ".join(f'{{ do = "transform", on = "troop", enemy = "{key}" }}' for key in ("grub", "moth"))
    edit(pack, 'members = ["slime"] }', f'members = ["slime"], pages = [{{ steps = [{steps}] }}] }}')

    with opened(pack) as session:
        session.begin(Start(7))
        Walker(session).finish()
        assert {"grub", "moth"} <= session.records.beaten


def test_a_new_title_is_remembered_for_a_later_move(pack):
    into_second_battle(pack)
    edit(pack, "Short Walk", "Long Haul")
    opened(pack).close()
    pack = pack.rename(pack.with_name("other"))
    edit(pack, "mhp = 20", "mhp = 21")

    with opened(pack) as session:
        assert session.records.battles == 1
