from tui_battle.sound import cues


def test_a_projects_missing_sound_has_a_stand_in_of_a_like_name():
    assert cues.of_script("se/Fire2 0.90 1.00", "state_on") == ("se/Fire2 0.90 1.00", "fire", "state_on")
    assert cues.of_script("toll", "state_on") == ("toll",)
