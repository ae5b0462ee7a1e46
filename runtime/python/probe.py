# Run by an interpreter: prints its own path, then where its shared library may be, a line each.
import sys

sys.path[:] = [folder for folder in sys.path if folder]  # Not the current one.

import os
import sysconfig

if sys.version_info < (3, 9) or sys.implementation.name != "cpython":
    sys.exit(1)


def setting(name):
    return sysconfig.get_config_var(name) or ""


stem = "libpython" + setting("LDVERSION")
folders = [
    os.path.join(sys.base_prefix, "lib"),
    setting("LIBDIR"),
    os.path.join(setting("LIBDIR"), setting("MULTIARCH")),
]
libraries = [
    os.path.join(folder, stem + suffix) for folder in folders for suffix in (".so.1.0", ".dylib")
]
sys.stdout.buffer.write(
    b"".join(os.fsencode(path) + b"\n" for path in [sys.executable] + libraries)
)
