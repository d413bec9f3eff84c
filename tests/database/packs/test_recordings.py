from tui_battle.database.audio.recordings import read_recording


def test_a_recording_is_found_by_a_name_that_works_on_windows(tmp_path):
    (tmp_path / "Sounds").mkdir()
    (tmp_path / "Sounds" / "Hit.WAV").write_bytes(b"RIFF")

    assert read_recording(tmp_path, ".\\sounds\\hit.wav") == b"RIFF"
