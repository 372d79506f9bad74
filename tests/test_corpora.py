"""Many files, on local processes and on a real Dask cluster."""

import json
import subprocess
import sys
import time

import pytest
from conftest import command_line, error, run
from distributed import Client

OPTIONS = ("--method", "chad", "--format", "jsonl", "--glosses-only")


@pytest.fixture
def books(tmp_path, poem):
    (tmp_path / "books/more").mkdir(parents=True)
    for number in range(8):
        (tmp_path / "books" / ("more" if number % 2 else "") / f"{number}.ro").write_text(
            poem * (30 + number), encoding="utf-8"
        )
    return tmp_path / "books"


def results(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.jsonl")}


@pytest.fixture
def serial(books, tmp_path):
    assert run("translate", books, *OPTIONS, "--output", tmp_path / "serial").returncode == 0
    assert len(results(tmp_path / "serial")) == 8
    return results(tmp_path / "serial")


def wait_until(condition):
    for _ in range(6000):
        if condition():
            return
        time.sleep(0.02)
    pytest.fail("it never happened")


def test_a_bad_file_is_reported_and_the_rest_finish(books, serial, tmp_path):
    (books / "photo.png").write_bytes(b"\x89PNG\0\0")
    done = run("translate", books, *OPTIONS, "--output", tmp_path / "out", "--workers", 2)
    assert done.returncode == 1
    assert "photo.png is not plain text" in done.stderr
    assert results(tmp_path / "out") == serial


def test_after_a_kill_nothing_is_partial_and_a_second_run_does_the_rest(books, serial, tmp_path):
    arguments = ("translate", books, *OPTIONS, "--output", tmp_path / "out")
    with subprocess.Popen(command_line(*arguments)) as process:
        wait_until(lambda: len(results(tmp_path / "out")) >= 2)
        process.kill()
    assert results(tmp_path / "out").items() < serial.items()
    second = run(*arguments).stderr
    assert "already done" in second and ", 0 already done" not in second
    assert results(tmp_path / "out") == serial
    assert not list((tmp_path / "out").rglob("*.draft"))


def test_changed_input_or_settings_are_done_again(tmp_path):
    (tmp_path / "a.ro").write_text("Plouă.", encoding="utf-8")
    arguments = ("translate", tmp_path / "a.ro", "--output", f"{tmp_path}/out/", "--method")
    assert "1 written" in run(*arguments, "first").stderr
    assert "1 already done" in run(*arguments, "first").stderr
    assert "1 written" in run(*arguments, "chad").stderr
    (tmp_path / "a.ro").write_text("Ninge.", encoding="utf-8")
    assert "1 written" in run(*arguments, "chad").stderr


def test_two_inputs_never_share_a_result(books, tmp_path):
    (books / "more/0.ro").write_text("Plouă.", encoding="utf-8")
    assert "share one result" in error("translate", books / "0.ro", books / "more/0.ro", "--output", f"{tmp_path}/out/")


class Cluster:
    """Its scheduler cannot import wsdapps, as on a machine that only schedules."""

    def __init__(self, folder):
        self.folder, self.started = folder, []
        self.start("dask_scheduler", "--port", "0", "--scheduler-file", "scheduler.json", has_wsdapps=False)
        file = folder / "scheduler.json"
        wait_until(lambda: file.exists() and file.read_text().strip().endswith("}"))
        self.address = json.loads(file.read_text())["address"]

    def start(self, module, *arguments, has_wsdapps):
        script = "import sys; sys.modules['wsdapps'] = None;" * (not has_wsdapps)
        script += f"from distributed.cli.{module} import main; main()"
        local = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
        self.started.append(subprocess.Popen([sys.executable, "-c", script, *local, *arguments], cwd=self.folder))
        return self.started[-1]

    def add_worker(self, has_wsdapps=True):
        return self.start("dask_worker", self.address, "--nthreads", "1", "--no-nanny", has_wsdapps=has_wsdapps)

    def translate(self, books):
        command = command_line("translate", books, *OPTIONS, "-o", self.folder / "out", "--scheduler", self.address)
        self.started.append(subprocess.Popen(command, stderr=subprocess.PIPE, text=True))
        return self.started[-1]


@pytest.fixture
def cluster(tmp_path):
    running = Cluster(tmp_path)
    yield running
    for process in running.started:
        process.kill()
        process.communicate()


def test_a_cluster_that_loses_a_worker(books, serial, cluster, tmp_path):
    doomed, _ = cluster.add_worker(), cluster.add_worker()
    with Client(cluster.address) as client:
        client.wait_for_workers(2, timeout=120)
    command = cluster.translate(books)
    wait_until(lambda: results(tmp_path / "out"))
    doomed.kill()
    assert len(results(tmp_path / "out")) < len(serial)
    assert command.wait(300) == 0
    assert results(tmp_path / "out") == serial


def test_a_cluster_without_workers_or_without_wsdapps_says_so(books, cluster):
    command = cluster.translate(books / "0.ro")
    assert "has no workers" in command.stderr.readline()
    cluster.add_worker(has_wsdapps=False)
    assert "install this wsdapps there" in command.stderr.readline()
    assert command.wait(300) == 1
