"""Has Minestom, a server that we did not write, read every kind of packet that we send on 26.2."""
