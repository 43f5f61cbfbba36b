"""Makes cardroom/protocol/wire/data from pinned packages. See docs/contributing/versions.md."""
