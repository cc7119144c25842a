import gzip
import io
import math
import re
from zipfile import ZipFile

import pytest

from dicecall.builder.assemble import assemble
from dicecall.builder.bytecode import compile_bundles
from dicecall.builder.runtime import fetch_wheels
from dicecall.builder.solids import dot, faces
from dicecall.errors import CommandError
from dicecall.site import write_site
from rules.looks import EMBLEM


@pytest.mark.parametrize(("sides", "corners"), [(4, 3), (6, 4), (8, 3), (10, 4), (12, 5), (20, 3)])
def test_each_solid_has_alike_faces_in_opposite_pairs(sides, corners):
    solid = faces(sides, tilt=0)
    assert [len(face.outline) for face in solid] == [corners] * sides
    shapes = {tuple(sorted((round(x, 5), round(y, 5)) for x, y in f.outline)) for f in solid}
    assert len(shapes) == 1
    assert [n for axis in solid[0].axes for n in axis] == pytest.approx([1, 0, 0, 0, 1, 0, 0, 0, 1])
    for one, other in zip(solid[::2], solid[1::2], strict=True):
        assert math.isclose(dot(one.axes[2], other.axes[2]), -1 / 3 if sides == 4 else -1)


def test_the_page_allows_no_eval_and_only_its_own_inline_scripts(site):
    page = site["index.html"].decode()
    policy = re.search(r'Content-Security-Policy" content="([^"]+)', page)[1]
    assert "default-src 'none'" in policy
    assert not re.search(r"'unsafe-|https?:|\*", policy)
    assert policy.count("'sha256-") == page.count("<script>") == 3
    assert re.search('property="og:title"', page) and re.search('property="og:description"', page)


def test_only_bytecode_that_is_used_is_shipped(site):
    pack = next(content for name, content in site.items() if name.endswith("/python.pack"))
    names = ZipFile(io.BytesIO(gzip.decompress(pack))).namelist()
    assert all(name.endswith(".pyc") for name in names)
    assert "csv.pyc" in names and "argparse.pyc" not in names


def test_a_missing_module_fails_the_build(tmp_path):
    for package in ("rules", "ui"):
        (tmp_path / package).mkdir()
        (tmp_path / package / "__init__.py").touch()
    (tmp_path / "ui" / "late.py").write_text("def later():\n    import not_in_pyodide\n")
    with pytest.raises(CommandError, match="not_in_pyodide"):
        compile_bundles(fetch_wheels(), tmp_path)


def test_dotfiles_among_the_sources_change_nothing(site, source_copy):
    """GitHub Pages drops them, and one missing file keeps the offline copy from installing."""
    for name in ("static/icons/.DS_Store", "static/css/._a.css", "static/js/._a.js", "ui/._a.py"):
        (source_copy / name).write_bytes(b"\0\5\26\7")
    built = assemble(source_copy)
    assert built.keys() == site.keys()
    assert built["service-worker.js"] == site["service-worker.js"]


def test_dotfiles_in_the_built_folder_are_left_alone(built_already, tmp_path):
    write_site(tmp_path)
    (tmp_path / "assets" / ".DS_Store").write_text("Finder's")
    write_site(tmp_path)
    assert (tmp_path / "assets" / ".DS_Store").read_text() == "Finder's"


def test_two_fonts_stay_within_their_budget(site):
    sizes = [len(content) for name, content in site.items() if ".woff" in name]
    assert len(sizes) == 2 and sum(sizes) <= 80_000


def test_every_emblem_has_a_picture(built):
    drawn = re.findall(r'<view id="(\w+)"', built["static/emblems.svg"].decode())
    assert drawn == list(EMBLEM.options)
