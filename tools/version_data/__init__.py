"""Makes gofish_plugin/host/wire/data from pinned packages. See docs/versions.md."""
