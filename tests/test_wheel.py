"""The package as pip installs it, from a wheel and with `-e`, run far from the checkout."""

import os
import subprocess
import sysconfig
import venv
from pathlib import Path

import httpx2
import numpy as np
import pytest
from PIL import Image

import segmentation as seg
from benchmarks.launch import Site, free_port
from tests.pictures import sample

CHECKOUT = Path(__file__).parents[1]


class Installation:
    """A new virtual environment, which borrows the dependencies of the running one."""

    def __init__(self, folder, *options):
        self.folder = folder
        venv.create(folder, symlinks=os.name != "nt")
        paths = sysconfig.get_paths("venv", {"base": folder, "platbase": folder})
        self.scripts, self.packages = Path(paths["scripts"]), Path(paths["purelib"])
        (self.packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
        offline = ["--no-index", "--no-deps", "--no-build-isolation", "--ignore-installed"]
        self.run("python", "-m", "pip", "install", *offline, *options, CHECKOUT)

    def start(self, program, *words, **options):
        variables = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
        command = [self.scripts / program, *words]
        return subprocess.Popen(command, cwd=self.folder, env=variables, **options)

    def run(self, *words):
        with self.start(*words, stdout=subprocess.PIPE, text=True) as process:
            printed = process.stdout.read()
        assert process.returncode == 0, printed
        return printed


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    return Installation(tmp_path_factory.mktemp("wheel"))


@pytest.fixture(scope="module")
def editable(tmp_path_factory):
    return Installation(tmp_path_factory.mktemp("editable"), "--editable")


@pytest.fixture(params=["wheel", "editable"])
def installed(request):
    return request.getfixturevalue(request.param)


def test_the_wheel_takes_only_two_import_names(wheel):
    names = {path.name for path in wheel.packages.iterdir() if path.suffix in ("", ".py")}
    assert names == {"segmentation", "segscope"}


def test_an_editable_install_reads_the_checkout_under_both_names(editable):
    program = "import segmentation as a, segscope.app as b; print(a.__file__); print(b.__file__)"
    files = editable.run("python", "-c", program).splitlines()
    assert [*map(Path, files)] == [
        CHECKOUT / "segmentation/__init__.py",
        CHECKOUT / "server/app.py",
    ]


def test_it_serves_the_site(installed):
    port = free_port()
    with installed.start("segscope", "--no-browser", "--port", str(port)) as process:
        try:
            site = Site(port, process)
            site.wait_for("/healthz")
            with httpx2.Client(base_url=site.url, trust_env=False, timeout=300) as http:
                for path in (
                    "/",
                    "/learn/felzenszwalb",
                    "/learn/which-one",
                    "/static/icon.svg",
                    "/docs/api.md",
                ):
                    assert http.get(path).status_code == 200, path
                assert http.post("/api/figure/felzenszwalb.minimum?sample=cat").status_code == 200
                reply = http.post("/api/segment/felzenszwalb?sample=cat").json()
        finally:
            process.terminate()
    assert reply["count"] == seg.felzenszwalb(sample("cat")).count


def test_it_segments_files(installed):
    Image.fromarray(sample("cat")).save(installed.folder / "cat.png")
    installed.run("python", "-m", "segscope", "segment", "cat.png", "-o", "cat.npy")
    expected = seg.felzenszwalb(sample("cat")).labels
    np.testing.assert_array_equal(np.load(installed.folder / "cat.npy"), expected)
