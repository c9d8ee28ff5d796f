"""The only Qt: the window and all that is in it."""

import sys

from explorer.ui.overrides import guard_overrides

if sys.version_info < (3, 12):
    guard_overrides()
