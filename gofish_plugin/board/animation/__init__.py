"""What moves on the board after a deal, an ask or a result."""
