"""Hexside plays when it is installed away from the checkout."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support import RGW

ROOT = Path(__file__).parent.parent
SOURCES = ("pyproject.toml", "README.md", "LICENSE", ".gitignore")


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def from_wheel(source):
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", source / "dist", source)
    return next((source / "dist").glob("*.whl"))


def from_git(source):
    if not shutil.which("git"):
        pytest.skip("git is not installed")
    identity = ("-c", "user.name=test", "-c", "user.email=test@example.org")
    for words in (["init"], ["add", "."], [*identity, "commit", "--no-gpg-sign", "-m", "test"]):
        run("git", *words, cwd=source)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("build", [from_wheel, from_git])
def test_an_installed_copy_has_its_data_cases_and_page(build, tmp_path):
    source, site = tmp_path / "source", tmp_path / "site"
    shutil.copytree(ROOT / "src", source / "src", ignore=shutil.ignore_patterns("__pycache__"))
    for name in SOURCES:
        shutil.copy(ROOT / name, source)
    offline = ("--no-deps", "--no-build-isolation", "--no-index", "--no-compile")
    run(sys.executable, "-m", "pip", "install", *offline, "--target", site, build(source))

    def files(package):
        return {
            p.relative_to(package) for p in package.rglob("*.*") if "__pycache__" not in p.parts
        }

    assert files(site / "hexside") == files(source / "src/hexside")

    def hexside(*words):
        environment = os.environ | {"PYTHONPATH": str(site), "HEXSIDE_KERNELS": "plain"}
        environment.pop("PYTHONDONTWRITEBYTECODE", None)  # Or each command compiles it again.
        command = (sys.executable, "-m", "hexside", *words, "--json")
        return json.loads(run(*command, cwd=tmp_path, env=environment))

    case = Path(hexside("rules", RGW, "RGW-swamp-half")[0]["cases"][0])
    assert case.is_relative_to(site)
    assert hexside("judge", case)[0]["passed"]
    assert hexside("simulate", RGW)["results"][0]["points"].keys() == {"soviet", "german"}
