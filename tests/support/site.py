"""A real `plagcheck-web serve`, with its own data folder."""

import json
import os
import re
import subprocess
import sys
import threading
from pathlib import Path

from tests.support.servers import free_port, wait_for

ROOT = Path(__file__).resolve().parents[2]


class Site:
    prefix = ()  # a command through which its processes are started

    def __init__(self, folder, *, paraphrase=False, **environment):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.data_dir = self.folder / "data"
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.environment = os.environ | {
            "DJANGO_SETTINGS_MODULE": "webapp.settings",
            "PLAGCHECK_DATA_DIR": str(self.data_dir),
            "PLAGCHECK_WORKERS": "1",
            "PORT": str(self.port),
        }
        if not paraphrase:
            for variable in ("PLAGCHECK_MODEL", "PLAGCHECK_MODEL_MULTILINGUAL"):
                self.environment[variable] = str(self.folder)  # a folder with no model in it
        self.environment |= {name: str(value) for name, value in environment.items()}
        self.processes = []
        self._shell = None
        self._turn = threading.Lock()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for process in self.processes:
            process.terminate()
        for process in self.processes:
            process.wait(60)
        if self._shell:
            self._shell.kill()
            self._shell.communicate()

    def spawn(self, *arguments, **environment):
        """Start `manage.py` with the site's settings, and the usual umask, which lets everybody read."""
        with (self.folder / "log").open("ab") as log:
            command = [*self.prefix, sys.executable, ROOT / "manage.py", *arguments]
            process = subprocess.Popen(command, env=self.environment | environment, stdout=log, stderr=log, umask=0o022)
        self.processes.append(process)
        return process

    def manage(self, *arguments):
        command = [sys.executable, ROOT / "manage.py", *arguments]
        return subprocess.run(command, env=self.environment, capture_output=True, text=True, timeout=120)

    def start(self):
        starts = self.log().count("is running at")
        self.process = self.spawn("serve")
        self.wait_for(lambda: self.log().count("is running at") > starts or self.process.poll() is not None)
        assert self.process.poll() is None, self.log()
        return self

    def stop(self):
        self.process.terminate()
        return self.process.wait(60)

    def log(self):
        path = self.folder / "log"
        return path.read_text() if path.exists() else ""

    def wait_for(self, condition, seconds=120, every=0.1):
        return wait_for(condition, seconds, self.log, every)

    @property
    def setup_link(self):
        return re.findall(r"works once: (\S+)", self.log())[-1]

    def python(self, code):
        """Run code with Django set up as the site has it, and return what it prints. Names last between calls."""
        with self._turn:
            if not self._shell:
                command = [sys.executable, "-m", "tests.support.shell"]
                pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
                self._shell = subprocess.Popen(command, env=self.environment, cwd=ROOT, text=True, **pipes)
            print(json.dumps(code), file=self._shell.stdin, flush=True)
            output, error = json.loads(self._shell.stdout.readline())
        assert not error, error
        return output

    def call(self, function, *arguments):
        """Call a function of `tests.support.remote` there. Arguments and result are plain data."""
        call = f"remote.{function}(*{arguments!r})"
        return json.loads(self.python(f"import json; from tests.support import remote; print(json.dumps({call}))"))

    def workers(self, count):
        """The process ids of the workers, once so many are ready."""
        return self.wait_for(lambda: len(pids := self.call("worker_pids")) == count and pids)

    def finished(self, assignment, seconds=120, every=0.1):
        return self.wait_for(lambda: self.call("outcome", assignment), seconds, every)
