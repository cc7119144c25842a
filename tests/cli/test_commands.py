import json
import os
import socket
import subprocess
import sys
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from dicecall.builder.runtime import ROOT
from dicecall.cli import main
from dicecall.server import SiteServer
from tools.browsing import serving


def dicecall(line, **options):
    command = [sys.executable, "-m", "dicecall", *line.split()]
    return subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8", **options)


def without_node():
    return {**os.environ, "PATH": ""}


def test_roll_as_json_needs_no_node():
    line = "roll foglands.skill die=8 --faces 9,5 attribute=3 dl=9,12 --json"
    data = json.loads(dicecall(line, env=without_node()).stdout)
    assert data["total"] == 12
    assert [(each["target"], each["success"], each["outcome"]) for each in data["results"]] == [
        (9, True, "Great Success"),
        (12, False, "Failure"),
    ]


def test_odds_as_json():
    data = json.loads(dicecall("odds foglands.skill die=8 attribute=3 dl=9 --json").stdout)
    assert (data["results"][0]["success"], data["results"][0]["outcomes"]["Success"]) == (
        "5/8",
        "1/3",
    )


def test_output_for_people():
    assert dicecall("roll pathways.death --faces 1").stdout.splitlines()[0] == "Epic Fail"
    table = [line.split() for line in dicecall("odds foglands.attack die=4").stdout.splitlines()]
    assert table[:2] == [["Target", "Succeeds", "Miss", "Hit"], ["1", "100%", "0%", "100%"]]
    assert table[13] == ["13", "0%", "100%", "0%"]


def test_a_python_without_icepool_is_told_what_to_install():
    command = [sys.executable, "-S", "-m", "dicecall", "odds", "dice", "notation=2d6"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 2 and "pip install icepool" in done.stderr


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("roll foglands.skill die=7", "die: “7” is not one of"),
        ("roll foglands.skill faces=7", "“faces” is not a field"),
        ("roll foglands.skill dl=1 dl=2", "twice"),
        ("roll foglands.skill 8", "field=value"),
        ("roll pathways.death --faces 7", "not on a d6"),
        ("odds chess", "not a kind of roll"),
        ("odds dice notation=999999d6", "limit"),
        ("roll dice --loud", "unrecognized"),
        ("serve --port 70000", "0 to 65535"),
        ("", "required"),
    ],
)
def test_bad_input_exits_2_with_one_line(line, words):
    done = dicecall(line)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert words in done.stderr


def test_a_port_in_use():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = dicecall(f"serve --port {taken.getsockname()[1]}", timeout=60)
    assert (done.returncode, "is in use" in done.stderr) == (2, True)


def test_a_port_in_use_where_it_could_be_bound_twice(monkeypatch, capsys):
    """SO_REUSEPORT does here what SO_REUSEADDR does on Windows."""
    monkeypatch.setattr(SiteServer, "allow_reuse_port", True)
    monkeypatch.setattr(SiteServer, "serve_forever", lambda server: None)
    with SiteServer(("127.0.0.1", 0), {}) as first:
        assert main(["serve", "--port", str(first.server_port)]) == 2
    assert "is in use. Choose another with --port" in capsys.readouterr().err


def test_a_server_that_has_stopped_answers_no_connection_that_was_kept_alive():
    with serving({"index.html": b"Dice"}) as url:
        browser = HTTPConnection(urlsplit(url).netloc)
        browser.request("GET", urlsplit(url).path)
        assert browser.getresponse().read() == b"Dice"
    with pytest.raises(ConnectionError):
        browser.request("GET", urlsplit(url).path)
        browser.getresponse()


def test_a_missing_node(tmp_path):
    done = dicecall(f"build --out {tmp_path / 'site'}", env=without_node())
    assert (done.returncode, "needs Node 20" in done.stderr) == (2, True)
    assert not any(tmp_path.iterdir())


def test_build_replaces_only_its_own_files(tmp_path):
    assert dicecall(f"build --out {tmp_path}").returncode == 0
    (tmp_path / "index.html").write_text("stale")
    assert dicecall(f"build --out {tmp_path}").returncode == 0
    assert "Dicecall" in (tmp_path / "index.html").read_text("utf-8")
    (tmp_path / "dicecall-files.json").unlink()
    (tmp_path / "index.html").write_text("mine")
    done = dicecall(f"build --out {tmp_path}")
    assert (done.returncode, "did not write" in done.stderr) == (2, True)
    assert (tmp_path / "index.html").read_text() == "mine"


def test_a_terminal_without_unicode_still_gets_the_result():
    done = dicecall(
        "roll dice notation=d6-7 --faces 2", env={**os.environ, "PYTHONIOENCODING": "ascii"}
    )
    assert (done.returncode, done.stdout.splitlines()[-1]) == (0, "Dice: d6: 2")
