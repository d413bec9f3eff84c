import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.database.project_builder import ProjectBuilder
from tests.sound.listening import Recorder, level, sine_wav, strength
from tui_battle.database.loading import load
from tui_battle.sound.commands import PlayAmbience
from tui_battle.sound.player import SoundPlayer
from tui_battle.sound.track import FULL_SCALE, RATE

PURE_TONES = """
[instruments.pure]
tones = [{ wave = "sine", pitch = 500 }]
[sounds]
low.tones = [{ wave = "sine", pitch = 300, seconds = 0.3 }]
high.tones = [{ wave = "sine", pitch = 3000, seconds = 0.3 }]
gone.file = "gone.wav"
[music]
map.voices.one = "@pure q8 o4 a4 > [a1]8"
battle.voices.one = "@pure q8 o6 a1"
victory.voices.one = "@pure q8 o7 a4"
"""
MAP_START, MAP, BATTLE, VICTORY = 500, 1000, 2000, 4000


@pytest.fixture
def playing(player, speaker, pack):
    player.use(load(pack(PURE_TONES)))
    player.set_volumes(1, 1)
    player.fanfare("victory")  # an effect that is asked for before the process is ready is dropped as late
    speaker.hear(VICTORY)
    speaker.hear_silence()
    return player


def test_music_fades_and_the_maps_resumes_after_the_fanfare(playing, speaker):
    playing.music("map", resume=True)
    speaker.hear(MAP_START)
    speaker.hear(MAP)
    full = level(speaker.next(0.1))
    playing.music("battle")
    speaker.wait_for(lambda window: 0.1 * full < level(window) < 0.8 * full)
    speaker.hear(BATTLE)
    playing.music()
    playing.fanfare("victory")
    playing.music("map", resume=True)
    speaker.hear(VICTORY)
    first = speaker.wait_for(
        lambda window: strength(window, VICTORY) < level(window) / 4 and level(window) > 0.02
    )
    assert strength(first, MAP) > 10 * strength(first, MAP_START)


def test_a_piece_loops_with_no_gap(player, speaker, pack):
    sound = 'instruments.pad.tones = [{ wave = "sine", release = 0.1 }]\nmusic.map.voices.one = "@pad q8 a8"'
    player.use(load(pack(sound)))
    player.set_volumes(1, 1)
    player.music("map")
    speaker.hear(440)
    heard = speaker.next(0.8)
    assert min(level(heard[at : at + 80]) for at in range(0, len(heard) - 80, 80)) > 0.02
    assert heard[: RATE // 4] == heard[RATE // 4 : RATE // 2]


def test_the_first_key_that_leads_to_a_sound_is_played_and_at_its_time(playing, speaker):
    playing.play("low", after=1.3)
    playing.play("", "unheard_of", "gone", "high", "low", after=0.8)
    speaker.hear(3000)
    speaker.hear(300)


def test_cancelled_effects_are_never_heard(playing, speaker):
    start = speaker.at
    playing.play("high", after=0.5)
    playing.cancel()
    playing.play("low", after=0.9)
    speaker.hear(300)
    assert not any(speaker.samples()[start : speaker.at - 2 * speaker.WINDOW])


def test_nothing_clips_however_much_plays_at_full_volume(player, speaker, pack):
    names = [f"loud_{number}" for number in range(10)]
    effects = (f'sounds.{name} = {{ file = "loud.wav", volume = 0.99{name[-1]} }}\n' for name in names)
    folder = pack("".join(effects) + 'music.map.file = "loud.wav"')
    (Path(folder) / "loud.wav").write_bytes(sine_wav(1, 2)[:44] + b"\xff\x7f" * 2 * RATE)  # all at the top
    player.use(load(folder))
    player.set_volumes(1, 1)
    player.music("map")
    speaker.wait_for(any)
    for name in names:
        player.play(name, after=0.6)
    speaker.wait_for(lambda window: level(window) > 0.9)
    assert max(map(abs, speaker.next(0.4))) < FULL_SCALE


def test_muting_suspending_and_closing_each_stop_it(playing, speaker):
    playing.music("battle")
    speaker.hear(BATTLE)
    for stop, start in (
        (lambda: playing.set_volumes(0, 0), lambda: playing.set_volumes(1, 1)),
        (playing.suspend, playing.resume),
    ):
        stop()
        speaker.hear_silence()
        assert not any(speaker.next(0.1))
        start()
        speaker.hear(BATTLE)
    playing.close()
    lengths = [len(speaker.samples())]
    while len(lengths) < 30 and lengths[-2:] != [lengths[-1]] * 2:
        time.sleep(0.2)
        lengths.append(len(speaker.samples()))
    assert lengths[-2] == lengths[-1]


def test_with_no_device_nothing_is_said(player, monkeypatch, capfd):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none at all")
    player.set_volumes(1, 1)
    for _ in range(5000):
        player.play("cursor")
    player.suspend()
    player.close()
    assert capfd.readouterr() == ("", "")


def test_a_project_plays_its_own_files_encrypted_too_and_ours_for_the_missing(player, speaker, tmp_path):
    project, key = ProjectBuilder(), bytes(range(16))
    project.system |= {
        "encryptionKey": key.hex(),
        "battleBgm": {"name": "Fight", "volume": 90, "pitch": 100},
        "sounds": [{"name": "Gone"}],
    }
    root, plain = project.write(tmp_path / "game"), sine_wav(700)
    (root / "audio/bgm").mkdir(parents=True)
    scrambled = bytes(byte ^ mask for byte, mask in zip(plain, key, strict=False))
    (root / "audio/bgm/fight.ogg_").write_bytes(b"RPGMV".ljust(16, b"\0") + scrambled + plain[16:])
    player.use(load(str(root)))
    player.set_volumes(1, 1)
    player.music("boss")
    speaker.hear(700)
    player.music()
    player.play("cursor", after=1)
    speaker.hear(1047)


def test_other_commands_never_import_sound():
    script = """if True:
        import sys
        from tui_battle.cli import main
        for sys.argv[1:] in (["check", "duo"], ["list", "duo"], ["sim", "duo", "--help"]):
            try:
                main()
            except SystemExit:
                pass
        assert "tui_battle.database.audio.mml" in sys.modules
        assert not {"pygame", "tui_battle.sound"} & set(sys.modules)
    """
    subprocess.run([sys.executable, "-c", script], check=True, capture_output=True)


def test_a_count_in_ticks_evenly_up_to_each_beat():
    player = SoundPlayer(lambda: heard)
    heard = Recorder()
    player.set_volumes(1, 1)
    heard.clear()
    player.count_in(0.9, 1.5)
    times, cues = zip(*sorted((after, command.cue[0]) for command, after in heard), strict=True)
    assert cues == ("tick", "tick", "tick", "beat", "tick", "beat")
    assert times == pytest.approx((0, 0.3, 0.6, 0.9, 1.2, 1.5), abs=0.1)


def test_unmuting_brings_in_the_ambience_that_began_in_silence():
    heard = Recorder()
    player = SoundPlayer(lambda: heard)
    player.ambience("rain")
    player.set_volumes(1, 1)
    assert heard.sent(PlayAmbience) == [PlayAmbience(("rain",))]


def test_the_sound_process_finds_packages_where_the_game_does(player, monkeypatch, tmp_path):
    (tmp_path / "pygame.py").write_text(f"open({str(tmp_path / 'imported')!r}, 'w').close()")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    player.set_volumes(1, 1)
    deadline = time.monotonic() + 20
    while not (tmp_path / "imported").exists():
        assert time.monotonic() < deadline
        time.sleep(0.02)
