"""Throwaway servers on free loopback ports. Each can be stopped and started again on the same port."""

import email
import email.policy
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
import uuid
from contextlib import ExitStack
from pathlib import Path

import pytest

from plagcheck.scratch import scratch_folder


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_for(condition, seconds=120, explain=lambda: "", every=0.05):
    """The condition's first true value. The limit only turns a hang into a failure."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Still waiting after {seconds} s. {explain()}")
        time.sleep(every)
    return value


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def program(name, *folders):
    path = shutil.which(name, path=os.pathsep.join([os.environ["PATH"], *map(str, folders)]))
    return path or pytest.skip(f"{name} is not installed")


class Server:
    process = None
    stop_signal = signal.SIGKILL

    def __init__(self):
        self.port = free_port()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()

    def launch(self, command, ready=None, **options):
        self.process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, **options)
        wait_for(lambda: self.process.poll() is not None or (ready() if ready else listening(self.port)))
        assert self.process.poll() is None, f"{command[0]} did not start"

    def stop(self):
        if self.process:
            self.process.send_signal(self.stop_signal)
            self.process.wait()


class Redis(Server):
    """Keeps nothing, so it always starts empty."""

    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}/0"

    def start(self):
        command = [program("redis-server"), "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.launch(command, cwd=tempfile.gettempdir())


class Postgres(Server):
    stop_signal = signal.SIGQUIT  # an immediate shutdown, after which the start is a crash recovery

    def __init__(self):
        super().__init__()
        debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
        self.programs = Path(program("initdb", *debian)).resolve().parent
        self._until_exit = ExitStack()
        self.folder = self._until_exit.enter_context(scratch_folder())
        self.options = {"cwd": self.folder}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            shutil.chown(self.folder, "nobody")
            self.options["user"] = "nobody"
        initdb = [self.programs / "initdb", "--no-sync", "-A", "trust", "-U", "plagcheck", "-E", "UTF8", "--no-locale"]
        subprocess.run([*initdb, self.folder], check=True, capture_output=True, **self.options)

    def __exit__(self, *_):
        self.stop()
        self._until_exit.close()

    @property
    def url(self):
        return f"postgres://plagcheck@127.0.0.1:{self.port}/postgres"

    def start(self):
        address = ["-h", "127.0.0.1", "-p", str(self.port)]
        ready = [self.programs / "pg_isready", "-q", "-U", "plagcheck", "-d", "postgres", *address]
        command = [self.programs / "postgres", "-D", self.folder, "-F", "-k", "", *address]
        self.launch(command, lambda: subprocess.run(ready).returncode == 0, **self.options)

    def new_database(self):
        """The URL of an empty database."""
        import psycopg

        name = f"test_{uuid.uuid4().hex}"
        with psycopg.connect(self.url, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{self.url.rpartition('/')[0]}/{name}"


class Smtp(Server):
    controller = None

    def __init__(self):
        super().__init__()
        self.messages = []

    @property
    def url(self):
        return f"smtp://127.0.0.1:{self.port}"

    async def handle_DATA(self, server, session, envelope):
        self.messages.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"

    def start(self):
        from aiosmtpd.controller import Controller

        self.controller = Controller(self, "127.0.0.1", self.port, ready_timeout=60, server_hostname="localhost")
        self.controller.start()

    def stop(self):
        if self.controller:
            self.controller.stop()
            self.controller = None


class S3(Server):
    bucket = "plagcheck"

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def environment(self):
        return {
            "PLAGCHECK_S3_BUCKET": self.bucket,
            "PLAGCHECK_S3_ENDPOINT": self.url,
            "AWS_ACCESS_KEY_ID": "test",
            "AWS_SECRET_ACCESS_KEY": "test",
            "AWS_DEFAULT_REGION": "us-east-1",
            "AWS_EC2_METADATA_DISABLED": "true",
        }

    def start(self):
        import boto3

        self.launch([sys.executable, "-m", "moto.server", "-H", "127.0.0.1", "-p", str(self.port)])
        keys = {"aws_access_key_id": "test", "aws_secret_access_key": "test"}
        self.client = boto3.client("s3", "us-east-1", endpoint_url=self.url, **keys)
        self.client.create_bucket(Bucket=self.bucket)

    def keys(self):
        return [item["Key"] for item in self.client.list_objects_v2(Bucket=self.bucket).get("Contents", [])]
