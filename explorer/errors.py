class InputError(ValueError):
    """A problem the user can fix. The message names the cause and is shown as it is."""
