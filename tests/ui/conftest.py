import hashlib

import pytest
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode


class TextSnapshot(SingleFileSnapshotExtension):
    _file_extension = "txt"
    _write_mode = WriteMode.TEXT


@pytest.fixture
def looks_the_same(snapshot):
    """Compare a seat's screen with a small text snapshot: its characters, and a digest of its colours."""

    def compare(seat):
        styles = [(segment.text, str(segment.style)) for row in seat.screen.picture() for segment in row]
        digest = hashlib.sha256(repr(styles).encode()).hexdigest()[:12]
        assert f"{seat.text}\ncolours {digest}\n" == snapshot.use_extension(TextSnapshot)

    return compare


@pytest.fixture
def looks_the_same_in_textual(snap_compare):
    """Mount a seat's app in Textual, and compare it with an SVG. These are large: keep to a few."""

    def compare(seat):
        assert snap_compare(seat.app, terminal_size=tuple(seat.app.cells))

    return compare
