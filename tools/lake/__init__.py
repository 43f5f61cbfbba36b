"""Makes the lake, the default world, and its picture: python -m tools.lake"""
