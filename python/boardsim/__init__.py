"""Plays a board game millions of times, and tells its designer whether it is balanced.

The names in `__all__` are public. All else may change.
"""

import lazy_loader

from boardsim import _stored  # noqa: F401  (it lets pickles of the first release find their names)
from boardsim.support.version import __version__  # noqa: F401

# __init__.pyi lists the names. Each is imported on first use, so a script pays for what it calls.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
