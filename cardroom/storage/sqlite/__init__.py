"""The default store: one room in one SQLite file. Backups of either store are such files too."""
