"""The reader of TOML packs: files, then layers, then inspection, then records."""
