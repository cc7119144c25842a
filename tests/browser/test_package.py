"""Each way of installing gives the same command, which works with no checkout and no Node."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest

from dicecall.builder.runtime import NODE_MODULES, ROOT
from tests.conftest import lend_build

pytestmark = pytest.mark.cold


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def checkout(tmp_path):
    listed = run("git", "ls-files", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in filter(lambda name: (ROOT / name).exists(), listed.splitlines()):
        (tmp_path / "checkout" / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, tmp_path / "checkout" / name)
    return tmp_path / "checkout"


def wheel_by_way_of_the_source_archive(checkout):
    build = (sys.executable, "-m", "build", "--no-isolation")
    run(*build, "--sdist", cwd=checkout)
    shutil.unpack_archive(next(checkout.glob("dist/*.tar.gz")), checkout / "dist/unpacked")
    (source,) = checkout.glob("dist/unpacked/*")
    lend_build(source, "bundles-*", "wheels-*")  # the other install fetches them
    (source / NODE_MODULES.name).symlink_to(NODE_MODULES)
    run(*build, "--wheel", cwd=source)
    return next(source.glob("dist/*.whl"))


def git_url(checkout):
    """pip installs one as it does a folder, once it has cloned it."""
    lend_build(checkout, "bundles-*")
    identity = ("-c", "user.name=Test", "-c", "user.email=test@example.invalid")
    for words in (("init",), ("add", "--force", "."), (*identity, "commit", "-m", "Test")):
        run("git", *words, cwd=checkout)
    return f"git+{checkout.as_uri()}"


def test_an_installed_copy(checkout, tmp_path, new_player):
    bin_folder = tmp_path / "env" / "bin"
    run(sys.executable, "-m", "venv", "--without-pip", bin_folder.parent)
    pip = (sys.executable, "-m", "pip", "--python", bin_folder / "python")
    run(*pip, "install", "--no-compile", git_url(checkout))
    (package,) = tmp_path.glob("env/lib/*/site-packages/dicecall")
    files = filter(Path.is_file, package.rglob("*"))
    installed = {path.relative_to(package.parent).as_posix(): path.read_bytes() for path in files}
    with ZipFile(wheel_by_way_of_the_source_archive(checkout)) as wheel:
        packed = {name: wheel.read(name) for name in wheel.namelist() if ".dist-info/" not in name}
    assert packed.keys() == installed.keys()
    assert not [name for name in packed if packed[name] != installed[name]]
    shutil.rmtree(checkout)
    away = {"cwd": tmp_path, "env": {**os.environ, "PATH": str(bin_folder)}}

    assert "Epic Fail" in run("dicecall", "roll", "pathways.death", "--faces", "1", **away)
    assert json.loads(run("dicecall", "odds", "dice", "notation=d2", "--json", **away))["totals"]
    run("dicecall", "build", "--out", "site", **away)
    assert (tmp_path / "site" / "service-worker.js").exists()

    (tmp_path / "bot.py").write_text(
        "from dicecall.rules import roll\nreveal_type(roll('dice').total)"
    )
    mypy = (sys.executable, "-m", "mypy", "--strict", "--python-executable", bin_folder / "python")
    assert re.search(r'Revealed type is "(builtins\.)?int"', run(*mypy, "bot.py", cwd=tmp_path))

    serve = ["dicecall", "serve", "--port", "0"]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True, **away) as server:
        try:
            url = re.search(r"http\S+", server.stdout.readline())[0]
            assert len(new_player(at=url).open("#pathways.death").roll()) == 1
        finally:
            server.terminate()


def test_building_the_wheel_without_node_says_so(checkout):
    command = [sys.executable, "-m", "hatchling", "build", "--target", "wheel"]
    done = subprocess.run(command, cwd=checkout, env={"PATH": ""}, capture_output=True, text=True)
    assert done.returncode and "needs Node 20" in done.stderr
