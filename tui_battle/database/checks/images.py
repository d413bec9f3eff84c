"""PNG files that a pack names and that can't be shown. In play they get stand-ins."""

from collections.abc import Iterator

from tui_battle.database.faults import ContentError, Fault
from tui_battle.database.model.art import Art, PoseChanges
from tui_battle.database.packs.reader import Reading
from tui_battle.database.packs.validation.findings import Trail, quote


def image_faults(reading: Reading) -> Iterator[Fault]:
    art, problems = reading.database.art, {}
    for trail, name, frames in _images(art):
        if (name, frames) not in problems:
            problems[name, frames] = _problem(art.root, name, frames)
        if problem := problems[name, frames]:
            yield reading.findings.fault((*trail, "image"), f"{quote(name)} {problem}")


def _images(art: Art) -> Iterator[tuple[Trail, str, int]]:
    """Where each is named, its name, and how many drawings it holds."""
    yield from ((("backdrops", key), each.image, 1) for key, each in art.backdrops.items() if each.image)
    for key, sprite in art.sprites.items():
        if sprite.image:
            yield ("sprites", key), sprite.image, len(sprite.frames)
        for name, pose in sprite.poses.items():
            if isinstance(pose, PoseChanges) and pose.image:
                yield ("sprites", key, "poses", name), pose.image, 1


def _problem(root: str, name: str, frames: int) -> str:
    from tui_battle.database.packs.images import find_image, open_image  # Pillow is slow to import

    try:
        image = open_image(find_image(root, name)[0])
    except ContentError as error:
        return error.faults[0].message
    if image.width % frames:
        return f"is {image.width} pixels wide, which does not divide into {frames} frames"
    return "" if image.getbbox() else "has nothing drawn in it"
