"""The pinned packages of site/package.json, which the site and the slides copy from."""

import shutil
import subprocess
from pathlib import Path

_PROJECT = Path(__file__).resolve().parents[1] / "site"
_INSTALLED = _PROJECT / "node_modules"


def package(name: str) -> Path:
    """The package's folder. They are all installed first, if the lock file is newer."""
    record, lock = _INSTALLED / ".package-lock.json", _PROJECT / "package-lock.json"
    if not record.exists() or record.stat().st_mtime < lock.stat().st_mtime:
        if not (npm := shutil.which("npm")):
            raise SystemExit("This needs npm, which comes with Node.js. Debian: apt install npm")
        options = ["--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"]
        subprocess.run([npm, "ci", *options], cwd=_PROJECT, check=True)
    return _INSTALLED / name
