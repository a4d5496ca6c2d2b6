"""Decides whether an exception is one that a native Python would not have raised."""

import errno
import importlib.util
import sys
from collections.abc import Callable
from importlib.machinery import ModuleSpec
from types import FrameType

# By the start of their names, what these modules have on Linux and not under WASI.
NATIVE_ONLY = {
    "os": """
        chown chroot confstr ctermid dup eventfd exec fchdir fchmod fchown fork fpathconf fstatvfs fwalk
        get_terminal_size getegid geteuid getgid getgroups getloadavg getlogin getpg getppid getpriority getrandom
        getsid getuid kill lchown lockf major memfd_create minor mkfifo mknod nice openpty pathconf pipe posix_ preadv
        pwritev readv register_at_fork sched_ sendfile set spawn statvfs sync system ttyname umask wait writev P_ W
    """,
    "signal": "alarm getitimer pause pthread_ setitimer sig ITIMER_ SIG",
    "time": "tzset thread_time clock_ pthread_ CLOCK_",
    "select": "epoll EPOLL",
    "socket": "create_server fromfd get has_ if_ socketpair AF_ IP MSG_ SO SHUT_ TCP_",
    "hashlib": "pbkdf2_hmac scrypt",
}

# How CPython words a number that does not fit a C type whose width differs here.
NARROW = ("C long", "C ssize_t", "C size_t", "C unsigned long", "index-sized", "too long", "too many")

UNSUPPORTED = {"socket": "sockets", "subprocess": "subprocesses"}


def explain(error: BaseException, frame: FrameType) -> str | None:
    """Name what is missing. The library tries for optional things and copes, so only the program's own frames count."""
    if in_library(frame):
        return None
    match error:
        case ModuleNotFoundError(name=str(name)):
            return f"module {name}"
        case ImportError(name=str(module), name_from=str(name)):
            return native_only(module, name)
        case AttributeError(name=str(name)):
            return native_only(getattr(error.obj, "__name__", ""), name)
        case OverflowError() if any(words in str(error) for words in NARROW):
            return "64-bit integers in C"
        case ValueError() if str(error).startswith("valid range for"):  # of a decimal context
            return "64-bit integers in C"
        case OSError(errno=errno.ENOTSUP | errno.ENOSYS):
            return UNSUPPORTED.get(raised_in(error), "a system call")
        case NotImplementedError() if "on this platform" in str(error):
            return "a system call"
    return None


def watch_searches(lack: Callable[[str], None]) -> None:
    """Notice a missing module that the program asks after with importlib.util.find_spec, which raises nothing."""
    search = importlib.util._find_spec  # type: ignore[attr-defined]

    def watched(name: str, path: list[str] | None) -> ModuleSpec | None:
        spec: ModuleSpec | None = search(name, path)
        if spec is None and not in_library(sys._getframe(2)):
            lack(f"module {name}")
        return spec

    importlib.util._find_spec = watched  # type: ignore[attr-defined]


def in_library(frame: FrameType) -> bool:
    return frame.f_code.co_filename.startswith(("/usr/lib/", "<frozen "))


def native_only(module: str, name: str) -> str | None:
    return f"{module}.{name}" if name.startswith(tuple(NATIVE_ONLY.get(module, "").split())) else None


def raised_in(error: BaseException) -> str:
    module, step = "", error.__traceback__
    while step:
        module, step = step.tb_frame.f_globals.get("__name__", ""), step.tb_next
    return module
