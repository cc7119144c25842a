"""A site names up to three ntfy servers, and the page's policy admits those alone."""

import json
import re

import pytest

from dicecall.cli import main
from dicecall.relayed import default_relays, integrity, with_relays


def policy(page):
    return re.search(r"connect-src ([^;]*)", page.decode())[1]


@pytest.mark.parametrize(
    ("options", "admitted"),
    [
        ([], default_relays()),
        (["--relay", ""], default_relays()),
        (["--no-relay"], []),
        (
            ["--relay", "https://a.test", "--relay", "https://b.test"],
            ["https://a.test", "https://b.test"],
        ),
        (["--relay", "https://a.test, https://b.test"], ["https://a.test", "https://b.test"]),
    ],
)
def test_the_policy_admits_the_sites_relays_and_no_others(
    options, admitted, built_already, tmp_path
):
    assert main(["build", "--out", str(tmp_path), *options]) == 0
    page = (tmp_path / "index.html").read_bytes()
    assert policy(page).split() == ["'self'", *(f"{each}/" for each in admitted)]
    named = re.findall(r'dicecall-relays" content="([^"]*)', page.decode())
    assert " ".join(named).split() == admitted and len(default_relays()) == 3


@pytest.mark.parametrize(
    "options",
    [[f"--relay=https://{n}.test" for n in "abcd"], ["--no-relay", "--relay=https://a.test"]],
)
def test_four_relays_are_refused_and_so_is_a_contradiction(options, tmp_path):
    assert main(["build", "--out", str(tmp_path / "site"), *options]) == 2


def test_a_relay_is_admitted_and_the_offline_copy_knows_the_new_page(site, built_already, tmp_path):
    assert main(["build", "--out", str(tmp_path), "--relay", " HTTPS://Ntfy.example/Dice/ "]) == 0
    page, worker = ((tmp_path / name).read_bytes() for name in ("index.html", "service-worker.js"))
    assert policy(page) == "'self' https://ntfy.example/Dice/"
    assert b'<meta name="dicecall-relays" content="https://ntfy.example/Dice">' in page
    listed = json.loads(re.search(rb"const FILES = (\{.*?\});", worker, re.DOTALL)[1])
    assert listed["index.html"] == integrity(page)
    assert worker.splitlines()[0] != site["service-worker.js"].splitlines()[0]


def test_the_sites_own_relay_widens_nothing(site):
    page = with_relays(site, ["relay"], "http://192.168.1.5:8000/")["index.html"]
    assert policy(page) == "'self'"
    assert b'content="http://192.168.1.5:8000/"' in page


@pytest.mark.parametrize(
    "address",
    [
        "ntfy.sh",
        "ftp://a.example",
        "https://*.example",
        "https://a.example; script-src *",
        "https://u:p@a.example",
        "https://a.example/?x",
    ],
)
def test_anything_but_a_plain_address_is_refused(address, tmp_path, capsys):
    assert main(["build", "--out", str(tmp_path / "site"), "--relay", address]) == 2
    assert "--relay takes" in capsys.readouterr().err
    assert not (tmp_path / "site").exists()
