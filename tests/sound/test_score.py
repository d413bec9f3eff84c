"""The built-in music and effects."""

import random
from collections import Counter
from functools import partial
from itertools import pairwise

import pytest
from msgspec.json import encode

from tests.sound.listening import level, samples_of, strength
from tui_battle.battle.protocol import events
from tui_battle.database.audio.harmony import scale_of
from tui_battle.database.audio.mml import bar_ticks, read_chords, read_score, seconds_at
from tui_battle.database.audio.reader import read_audio
from tui_battle.database.loading import BUILT_IN, load, load_art, load_header
from tui_battle.database.model.records import Enemy, Skill, State
from tui_battle.database.model.sound import Audio, Music
from tui_battle.database.packs.built_in import content_root
from tui_battle.database.packs.validation.findings import Findings
from tui_battle.database.rpgmaker.audio import SYSTEM_SOUNDS
from tui_battle.sound import cues
from tui_battle.sound.commands import PROMPT_CUES
from tui_battle.sound.library import Library
from tui_battle.sound.synth import MUSIC_LEVEL, render_effect, render_music
from tui_battle.sound.track import FULL_SCALE, RATE, Track, pack

COMMON = read_audio(None, Findings())
FANFARES = ("victory", "level", "game_over")


def own_pieces():
    yield from ((f"common.{key}", piece) for key, piece in COMMON.music.items())
    for tale in BUILT_IN:
        music = read_audio(content_root() / tale, findings := Findings()).music
        own = [key for key in music if not findings.file_of(("music", key)).startswith("common")]
        yield from ((f"{tale}.{key}", music[key]) for key in own)


PIECES = {name: piece for name, piece in own_pieces() if piece.voices}


@pytest.mark.parametrize("name", PIECES)
def test_a_piece_keeps_to_its_key_its_chords_and_its_metre(name):
    piece = PIECES[name]
    score, chart = read_score(piece, COMMON.instruments), read_chords(piece)
    melody, scale = score.voices["melody"], [step % 12 for step in scale_of(piece.key).values()]
    assert score.ticks % bar_ticks(piece) == 0
    assert sum(note.length for note in melody if note.pitch % 12 in scale) > 0.8 * sum(
        n.length for n in melody
    )
    assert Counter(chord.root for chord in chart.values())[scale[0]] >= len(chart) / 6
    for note in melody:
        if chord := chart.get(note.start):
            assert (note.pitch - chord.root) % 12 in [interval % 12 for interval in chord.intervals]
    if not name.endswith(FANFARES):
        assert seconds_at(piece, score.ticks) >= 40
        assert {"bass", "drums"} < set(score.voices) and len(score.voices) >= 4
        assert len({note.instrument for note in melody}) > 1


@pytest.mark.parametrize("tale", BUILT_IN)
def test_a_tale_has_its_own_piece_for_every_act_and_occasion(tale):
    wanted = ["map", "boss", "ending", *FANFARES, *(f"battle_{act}" for act in load_header(tale).tale.acts)]
    assert [key for key in wanted if f"{tale}.{key}" not in PIECES] == []


@pytest.mark.parametrize("name", list(PIECES)[1::6])  # half a second each
def test_a_piece_is_as_loud_as_the_rest_and_neither_clips_nor_clicks_at_its_loop(name):
    samples = samples_of(render_music(PIECES[name], COMMON.instruments, loop=True))
    assert level(samples[::13]) == pytest.approx(MUSIC_LEVEL, rel=0.2)
    assert max(max(samples), -min(samples)) < FULL_SCALE
    steps = [abs(b - a) for a, b in pairwise(samples[-200:] + samples[:200])]
    assert steps.pop(199) <= max(steps)


def test_effects_are_many_and_distinct_and_start_at_once_and_end_in_silence():
    written = {key: sound for key, sound in COMMON.sounds.items() if not sound.like}
    rendered = {key: render_effect(sound, COMMON.instruments) for key, sound in written.items()}
    assert len(set(rendered.values())) == len(rendered) >= 50
    for key, wav in rendered.items():
        samples = samples_of(wav)
        loudest = max(level(samples[at : at + RATE // 20]) for at in range(0, len(samples), RATE // 20))
        assert 0.15 < loudest < 0.5, key
        assert max(map(abs, samples)) < FULL_SCALE and abs(samples[-1]) < FULL_SCALE / 50, key
        if key in PROMPT_CUES:
            assert level(samples[: RATE // 200]) > 0.02, key


def test_every_common_animation_and_system_sound_has_an_effect():
    assert {*load_art("common").animations, *SYSTEM_SOUNDS, *PROMPT_CUES} <= set(COMMON.sounds)


@pytest.mark.parametrize("tale", BUILT_IN)
def test_every_move_and_battle_of_a_tale_has_a_sound(tale):
    database = load(tale)
    library = Library(database.audio)
    assert all(library.sounds(cues.landing_of(skill, "")) for skill in database.skills.values())
    for key, act in database.tale.acts.items():
        for troop, piece in ((act.early[0], f"battle_{key}"), (act.bosses[0], "boss")):
            chosen = library.pieces(cues.battle_music(database, troop))[0].clip
            assert chosen.voices == PIECES[f"{tale}.{piece}"].voices or database.troops[troop].music


def test_an_enemy_has_the_cry_that_it_names_or_else_that_of_its_kind():
    library = Library(Audio())
    for enemy, cry in (
        (Enemy(id="slag_hound", sound="toll"), "toll"),
        (Enemy(id="slag_hound"), "growl"),
        (Enemy(id="7"), "enemy_move"),
    ):
        heard = library.sounds(cues.start_of(Skill(), enemy))[0].clip
        assert encode(heard) == encode(COMMON.sounds[cry])


def test_each_kind_of_result_has_an_effect_of_its_own():
    hit, foe, boss = partial(events.Damaged, "x", 5, source="y"), Enemy(), Enemy(boss=True)
    states = State(), State(restriction="cannot_move"), State(restriction="attack_anyone")
    results = [
        *(
            (event, foe)
            for event in (hit(), hit(critical=True), hit(affinity="weak"), hit(affinity="resisted"))
        ),
        *((event, None) for event in (hit(), hit(critical=True), hit(block="good"), hit(block="perfect"))),
        *((events.Missed("x", how), None) for how in ("miss", "evasion", "magic_evasion", "no_effect")),
        *((events.Intercepted("x", "y", how), None) for how in ("counter", "reflection", "substitute")),
        *((events.StateChanged("x", state, "added"), None) for state in states),
        *((events.Fell("x"), who) for who in (None, foe, boss)),
        *((events.Recovered("x", 5, pool), None) for pool in ("hp", "mp")),
        *((events.EscapeTried(success), None) for success in (True, False)),
        (events.Damaged("x", 5), None),
        (events.Damaged("x", 0), None),
        (events.Revived("x"), None),
        (events.Rewarded(1, 1, ()), None),
    ]
    keys = {cues.result_of(*result)[-1] for result in results}
    assert len(keys) == len(results) and keys <= set(COMMON.sounds)


def test_no_common_sound_is_like_one_that_is_missing():
    assert {sound.like for sound in COMMON.sounds.values()} <= {"", *COMMON.sounds}


def test_content_that_names_no_sound_gets_the_common_ones():
    assert Library(Audio()).pieces(cues.act_music("map", "moor"))[0].clip.voices == COMMON.music["map"].voices


def test_notes_are_in_tune():
    for text, hertz in (("o4 a1", 440), ("o2 c1", 65.41), ("o7 e1", 2637.02)):
        samples = samples_of(render_music(Music(voices={"one": text}), COMMON.instruments, False))[:RATE]
        assert strength(samples, hertz) > level(samples)


def test_a_track_mixes_and_wraps_as_plain_sums_would():
    dice, track, sums = random.Random(1), Track(), [0] * 50
    for _ in range(30):
        samples = [dice.randint(-99, 99) for _ in range(dice.randint(1, 90))]
        at, gain = dice.randrange(60), dice.randint(0, 9)
        track.add(pack(samples), at, gain)
        for place, sample in enumerate(samples, at):
            sums[place % 50] += sample * gain
    track.wrap(50)
    assert list(memoryview(b"".join(track.pcm(1))).cast("h")) == sums
    assert track.peak() == max(map(abs, sums))
