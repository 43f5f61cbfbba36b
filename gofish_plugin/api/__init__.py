"""The whole contract between the host and a plugin."""
