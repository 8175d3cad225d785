"""Changing the room on the `small_disk` fixture."""

import shutil
import subprocess


def remount(disk, option):
    subprocess.run(["mount", "-o", f"remount,{option}", str(disk)], check=True)


def leave_free(disk, spare):
    remount(disk, f"size={shutil.disk_usage(disk).used + spare}")
