"""Fetching jars, from a repository that the test serves on the loopback interface."""

import hashlib
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from indybench.bench.errors import BenchError
from indybench.bench.jars import Pin, pinned_jar
from indybench.bench.maven import fetch_dependencies
from indybench.bench.progress import Progress

PIN = Pin("org.demo:app:1.0", hashlib.sha256(b"app").hexdigest())
APP = "/org/demo/app/1.0/app-1.0.jar"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        body = self.server.files.get(self.path)
        self.send_response(404 if body is None else self.server.status)
        self.send_header("Content-Length", len(body or b"") + self.server.withheld)
        self.end_headers()
        self.wfile.write(body or b"")

    def log_message(self, *_):
        pass


class Repository(HTTPServer):
    status = 200
    withheld = 0

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.files, self.requests = {}, []

    def publish(self, name, *needs):
        def coordinates(artifact):
            return f"<groupId>org.demo</groupId><artifactId>{artifact}</artifactId><version>1.0</version>"

        listed = "".join(f"<dependency>{coordinates(need)}{more}</dependency>" for need, more in needs)
        pom = f"<project>{coordinates(name)}<dependencies>{listed}</dependencies></project>"
        for suffix, content in (("jar", name.encode()), ("pom", pom.encode())):
            path = f"/org/demo/{name}/1.0/{name}-1.0.{suffix}"
            self.files |= {path: content, f"{path}.sha1": hashlib.sha1(content).hexdigest().encode()}

    def stop(self):
        self.shutdown()
        self.server_close()


@pytest.fixture
def repository(tmp_path, monkeypatch):
    server = Repository()
    server.publish("app")
    threading.Thread(target=server.serve_forever, args=[0.01]).start()
    monkeypatch.setenv("INDYBENCH_MAVEN_MIRROR", f"http://user:secret@127.0.0.1:{server.server_port}/")
    monkeypatch.setenv("INDYBENCH_CACHE", str(tmp_path))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    yield server
    server.stop()


def cached_jars(folder):
    return list(folder.rglob("*.jar*"))


def test_a_pinned_jar_is_fetched_once(repository):
    assert pinned_jar(PIN, Progress()).read_bytes() == b"app"
    assert pinned_jar(PIN, Progress()).read_bytes() == b"app"
    assert repository.requests == [APP]


@pytest.mark.usefixtures("repository")
def test_a_jar_damaged_in_the_cache_is_fetched_again():
    pinned_jar(PIN, Progress()).write_bytes(b"ap")
    assert pinned_jar(PIN, Progress()).read_bytes() == b"app"


def test_the_pin_outranks_the_repositorys_own_checksum(repository, tmp_path):
    repository.files |= {APP: b"other", f"{APP}.sha1": hashlib.sha1(b"other").hexdigest().encode()}
    with pytest.raises(BenchError, match=f"app-1.0.jar has sha256 .*, not {PIN.sha256}"):
        pinned_jar(PIN, Progress())
    assert cached_jars(tmp_path) == []


def test_a_download_cut_short_leaves_nothing(repository, tmp_path):
    repository.withheld = 10
    with pytest.raises(BenchError, match="cannot fetch"):
        pinned_jar(PIN, Progress())
    assert cached_jars(tmp_path) == []


def test_a_refusal_shows_its_status(repository):
    repository.status = 401
    with pytest.raises(BenchError, match="HTTP 401"):
        pinned_jar(PIN, Progress())


def test_no_network_says_what_to_do_and_keeps_the_password(repository, cli):
    repository.stop()
    done = cli("list")
    assert done.returncode == 2
    assert "cannot fetch jmh-core-1.37.jar" in done.stderr
    assert "INDYBENCH_MAVEN_MIRROR" in done.stderr
    assert "secret" not in done.stderr


def test_dependencies_bring_what_they_need_to_run_and_then_work_offline(repository):
    unneeded = [(scope, f"<scope>{scope}</scope>") for scope in ("test", "provided")]
    repository.publish("app", ("library", ""), ("extra", "<optional>true</optional>"), *unneeded)
    repository.publish("library", ("driver", "<scope>runtime</scope>"))
    for name in ("driver", "extra", "test", "provided"):
        repository.publish(name)
    jars = fetch_dependencies(["org.demo:app:1.0"])
    assert [jar.read_bytes() for jar in jars] == [b"app", b"library", b"driver"]
    repository.stop()
    assert fetch_dependencies(["org.demo:app:1.0"]) == jars


def test_a_dependency_must_match_its_published_checksum(repository, tmp_path):
    repository.files[APP] = b"other"
    with pytest.raises(BenchError, match=r"app-1\.0\.jar has sha1"):
        fetch_dependencies(["org.demo:app:1.0"])
    assert cached_jars(tmp_path) == []


@pytest.mark.usefixtures("repository")
@pytest.mark.parametrize(
    ("coordinates", "message"),
    [
        ("org.demo:app:2.0", "has no app-2.0.pom"),
        ("org.demo:app", "is not GROUP:ARTIFACT:VERSION"),
        ("org.demo:../app:1.0", "is not GROUP:ARTIFACT:VERSION"),
        ("org.demo:app:1.0-SNAPSHOT", "can change between runs"),
    ],
)
def test_bad_coordinates(coordinates, message):
    with pytest.raises(BenchError, match=message):
        fetch_dependencies([coordinates])


def test_a_pom_that_cannot_be_had_is_not_taken_for_an_empty_one(repository):
    del repository.files["/org/demo/app/1.0/app-1.0.pom"]
    with pytest.raises(BenchError, match=r"has no app-1\.0\.pom"):
        fetch_dependencies(["org.demo:app:1.0"])
