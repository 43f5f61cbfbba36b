class OwnerError(Exception):
    """Something that the server's owner must put right. The message is all they see: no traceback."""
