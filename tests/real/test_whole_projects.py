"""The real generators build just those files of the sample projects that the auditor takes to be due."""

import os
from pathlib import Path

import pytest

from tests.real.building import GENERATORS, run_build, write_project
from tests.support.projects import SAMPLES, marker

pytestmark = pytest.mark.platforms


def installed_files(tools):
    return {path: path.lstat().st_mtime_ns for path in (tools / "node_modules").rglob("*")}


@pytest.mark.parametrize("name", SAMPLES)
def test_the_samples_agree_with_a_real_build(tmp_path, name):
    sample, project = SAMPLES[name], tmp_path / "project"
    tools = Path(os.environ["AUDITOR_STANDS"], "generators", sample.tools or name)
    write_project(project, sample.files(), tools)
    before = installed_files(tools)
    run_build(sample.build or GENERATORS[name].build, project, tools)
    assert not installed_files(tools).items() - before.items(), "What a build leaves there would reach the next one."
    pages = "".join(page.read_text("utf-8") for page in (project / "out").rglob("*.html"))
    assert {source for source in sample.built | sample.left_out if marker(source) in pages} == set(sample.built)
