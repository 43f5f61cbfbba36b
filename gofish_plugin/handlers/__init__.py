"""What the plugin does about each event, inside a transaction."""
