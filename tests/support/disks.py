"""Copying a home, and changing the room on the `small_disk` fixture."""

import shutil
import subprocess


def copy_home(home, target):
    """Even a small index has 200 MB of holes, which `shutil` would read and fill."""
    target.mkdir(parents=True, exist_ok=True)
    subprocess.run(["cp", "-a", f"{home}/.", target], check=True)
    return target


def remount(disk, option):
    subprocess.run(["mount", "-o", f"remount,{option}", str(disk)], check=True)


def leave_free(disk, spare):
    remount(disk, f"size={shutil.disk_usage(disk).used + spare}")
