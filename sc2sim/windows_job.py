"""A Windows job: its processes, and all that they start, die with the handle to it."""

import ctypes
import sys
from collections.abc import Iterator
from contextlib import contextmanager

EXTENDED_LIMITS = 9  # JobObjectExtendedLimitInformation
KILL_ON_CLOSE = 0x2000
SET_QUOTA_AND_TERMINATE = 0x0101


class Limits(ctypes.Structure):
    """JOBOBJECT_EXTENDED_LIMIT_INFORMATION on 64 bits, of which only the flags are set."""

    _fields_ = (
        ("times", ctypes.c_int64 * 2),
        ("flags", ctypes.c_uint32),
        ("others", ctypes.c_int64 * 15),
    )


@contextmanager
def windows_job(pid: int) -> Iterator[None]:
    """Kill this process and its descendants, even orphans, with the block. Elsewhere, nothing."""
    if sys.platform != "win32":
        yield
        return
    kernel, handle = ctypes.WinDLL("kernel32"), ctypes.c_void_p
    kernel.CreateJobObjectW.restype = kernel.OpenProcess.restype = handle
    job, limits = handle(kernel.CreateJobObjectW(None, None)), Limits(flags=KILL_ON_CLOSE)
    process = handle(kernel.OpenProcess(SET_QUOTA_AND_TERMINATE, False, pid))
    kernel.SetInformationJobObject(
        job, EXTENDED_LIMITS, ctypes.byref(limits), ctypes.sizeof(limits)
    )
    kernel.AssignProcessToJobObject(job, process)  # It fails for one that has ended already.
    kernel.CloseHandle(process)
    try:
        yield
    finally:
        kernel.CloseHandle(job)
