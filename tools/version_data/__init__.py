"""Makes cardroom/protocol/wire/data from pinned packages. See docs/versions.md."""
