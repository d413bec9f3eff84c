import random
from pathlib import Path

import pytest

from tests.sound.listening import sine_wav
from tui_battle.database.audio.mml import MmlError, read_score, seconds_at
from tui_battle.database.checks import check
from tui_battle.database.fingerprint import fingerprint
from tui_battle.database.loading import load
from tui_battle.database.model.sound import Instrument, Music, Tone

INSTRUMENTS = {"square": Instrument(tones=(Tone(),)), "kit": Instrument(kit={"c": "square", "d": "gone"})}


def notes(text, **fields):
    return read_score(Music(voices={"one": text}, **fields), INSTRUMENTS).voices["one"]


@pytest.mark.parametrize(
    ("text", "fields", "pitches"),
    [
        ("c d+ e- > c < b' a,", {}, [60, 63, 63, 72, 83, 57]),
        ("C\r\n\tD# O5 E", {}, [60, 63, 76]),
        ("f c b f=", {"key": "D major"}, [66, 61, 71, 65]),
        ("b e c", {"key": "C dorian"}, [70, 63, 60]),
        ("[c [d]2]2 $end", {"phrases": {"end": "{e g}"}}, [60, 62, 62, 60, 62, 62, 64, 67]),
        ("w x y z", {"chords": "Am7"}, [69, 72, 76, 79]),
        ("{wxy}1", {"chords": "Am"}, [69, 60, 64]),
        ("w2", {"chords": "C F, G"}, [60, 60, 65, 67]),
    ],
)
def test_notes_have_the_pitches_written(text, fields, pitches):
    assert [note.pitch for note in notes(text, **fields)] == pitches


def test_lengths_take_dots_ties_and_triplets():
    played = notes("c l8 c. r16 c4^8 r | c12 c12 c12 c2..")
    assert [note[:2] for note in played] == [
        (0, 96),
        (96, 72),
        (192, 144),
        (384, 32),
        (416, 32),
        (448, 32),
        (480, 336),
    ]


def test_swing_delays_only_what_is_between_beats():
    swung = Music(tempo=60, swing=1 / 3)
    assert [seconds_at(swung, tick) for tick in (0, 48, 96)] == pytest.approx([0, 2 / 3, 1])


def test_any_text_gives_notes_or_a_mistake():
    dice = random.Random(1)
    words = [*"cdwr^[]{}<>|.,'+-@$olvqtK é", "1", "8", "999", "@kit", "$me", "]99"]
    for _ in range(1500):
        text = "".join(dice.choices(words, k=dice.randint(0, 8)))
        try:
            played = notes(text, chords=dice.choice(["", "C"]), phrases={"me": "c $me"})
        except MmlError as error:
            assert error.args[0].startswith(("voices.one", "phrases.me"))
        else:
            assert all(note.length > 0 and note.instrument == "square" for note in played)


@pytest.mark.parametrize(
    ("sound", "fault"),
    [
        ('[music.map]\nvoices.bass = """\nc1 |\nc2 h"""',
         "music.map: voices.bass: line 2, column 4 of the text: in bar 2, 'h'"),
        ('[music.map]\nvoices.one = "c2. | c1"', "misplaced: in crotchets, 3 over a bar, or 1 short"),
        ('[music.map]\nvoices.one = "$a"\nphrases.a = "@fluet c"',
         "phrases.a: line 1, column 1 of the text: in bar 1, no instrument is called 'fluet'; did you mean"),
        ('[music.map]\nvoices = { a = "[c1]3", b = "c1 c1" }', "b: lasts 2 bars, which does not go into 3"),
        ('[music.map]\nchords = "C H"\nvoices.one = "w"', "chords: bar 2: 'H' is no chord"),
        ('[music.map]\nkey = "sad"\nvoices.one = "c"', "key: must be a note"),
        ('[music.map]\nvoices.one = "[c1]99"', "passes 180 seconds"),
        ('[music.map]\nvoices.one = "[[[[v1]999]999]999]999"', "passes 30,000 notes and commands"),
        ('[music.map]\nvoices.one = "@bell [[c64]64]60"', "seconds; the most is 3,000"),
        ('[music.map]\nvoices.one = "c1 [^1]11"', "a note passes 20 seconds"),
        ('[music.map]\ntempo = 9\nvoices.one = "c"', "tempo: must be from 30 to 300"),
        ('[music.batle]\nlike = "boss"', "nothing plays this; did you mean 'battle'?"),
        ('[sounds.hit]\nnotes = "[c1]11"', "sounds.hit: notes: an effect may last 20 seconds at most"),
        ('[sounds.hit]\nlike = "hit"', "like: never leads to a sound"),
        ("[sounds.hit]", "needs just one of"),
        ('[sounds.hit]\nfile = "gone.ogg"', "file: 'gone.ogg' is not in the pack"),
        ('[sounds.hit]\nfile = "../outside.wav"', "is not in the pack"),
        ('[sounds.hit]\nfile = "pack.toml"', "is neither Ogg Vorbis nor a plain wav"),
        ('[instruments.set]\nkit = { c = "kik" }', "kit.c: no drum is called 'kik'; did you mean 'kick'?"),
        ('[troops.other]\nmembers = ["rat"]\nmusic = "bos"', "no piece of music is called 'bos'"),
    ],
)  # fmt: skip
def test_check_gives_the_place_of_a_mistake_and_the_pack_still_loads(pack, sound, fault):
    (found,) = check(pack(sound)).faults
    assert fault in str(found)
    assert "sound.toml" in found.file
    assert load(pack(sound)).troops


def test_an_effects_file_has_a_limit_of_length(pack):
    folder = pack('[sounds.hit]\nfile = "long.wav"\n[music.map]\nfile = "long.wav"')
    wav = sine_wav(440, 1)
    (Path(folder) / "long.wav").write_bytes(wav[:24] + (1000).to_bytes(4, "little") + wav[28:])
    assert [fault.message for fault in check(folder).faults] == [
        "'long.wav' lasts 32 seconds; the most for an effect is 20"
    ]


def test_sound_is_no_part_of_the_fingerprint(pack):
    troop = '[troops.other]\nmembers = ["rat"]\n'
    silent = fingerprint(load(pack(troop + "pages = [{ steps = [] }]")))
    loud = (
        'music = "boss"\npages = [{ steps = [{ do = "play", sound = "roar" }] }]\n[sounds.hit]\nlike = "bite"'
    )
    assert fingerprint(load(pack(troop + loud))) == silent
