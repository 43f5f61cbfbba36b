"""Tables: their furniture and mats, sitting down, and the lobby between matches."""
