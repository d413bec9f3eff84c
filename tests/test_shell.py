import pytest

from tui_battle.shell import quoted


@pytest.mark.parametrize(
    ("word", "posix", "windows"),
    [
        ("classic", "classic", "classic"),
        (r"C:\Games\Mine", r"'C:\Games\Mine'", r"C:\Games\Mine"),
        ("My Game & Co", "'My Game & Co'", '"My Game & Co"'),
        ("1,2", "1,2", '"1,2"'),
        ("Jo's $5", "'Jo'\"'\"'s $5'", "'Jo''s $5'"),
    ],
)
def test_a_word_is_quoted_for_the_systems_shell(word, posix, windows):
    assert (quoted(word, "linux"), quoted(word, "win32")) == (posix, windows)
