"""A course folder, and the real nbgrader run in it."""

import csv
import os
import subprocess
import sys
from pathlib import Path


class Course:
    def __init__(self, root):
        self.folder, self.student = root / "course", root / "student"
        for folder in (self.folder, self.student, root / "exchange"):
            folder.mkdir(exist_ok=True)
            (folder / "nbgrader_config.py").write_text(
                "c.CourseDirectory.course_id = 'luck'\n"
                f"c.Exchange.root = {str(root / 'exchange')!r}\n"
                f"c.Exchange.cache = {str(root / 'cache')!r}\n"
            )

    def run(self, *arguments, folder=None):
        # nbgrader runs alembic by name, and the environment may not be activated.
        path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
        done = subprocess.run(
            [sys.executable, "-m", "nbgrader", *arguments],
            cwd=folder or self.folder,
            env=os.environ | {"PATH": path},
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stderr

    def grades(self, assignment):
        self.run("autograde", assignment)
        self.run("export")
        rows = csv.DictReader((self.folder / "grades.csv").read_text().splitlines())
        return {row["student_id"]: (float(row["score"]), float(row["max_score"])) for row in rows}
