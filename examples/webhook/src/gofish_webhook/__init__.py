"""Posts the result of each Go Fish match to a Discord webhook."""
