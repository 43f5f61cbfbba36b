"""The parts of the board, one module for each."""
