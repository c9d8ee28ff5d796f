"""The only torch: layers, training steps and forward passes. Import it inside jobs."""

import ctypes
import os
import sys
from importlib.util import find_spec
from pathlib import Path

# An import holds the GIL while it loads a library, and torch's would freeze the window for a fifth
# of a second. A call through ctypes does not, and the import then finds the library loaded.
if sys.platform == "linux" and (_torch := find_spec("torch")) and _torch.origin:
    _library = Path(_torch.origin).parent / "lib" / "libtorch_cpu.so"
    ctypes.CDLL(None).dlopen(os.fsencode(_library), os.RTLD_NOW)
