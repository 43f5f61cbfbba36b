"""What a client and the room say to each other. Only `wire` knows that versions differ."""
