from tests.database.packs.shelves import pack

__all__ = ["pack"]
