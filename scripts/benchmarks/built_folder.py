"""Measure a folder of 200 built pages, with no options and with others."""

import sys
from pathlib import Path

from processes import measure

from tests.support.posts import page, paragraphs, render

PAGES = 200
SCRIPT = "<script>document.documentElement.className = 'has-scripts'</script>"  # Nearly every theme has one.
JOBS_AND_PER_HOST = ((4, 4), (8, 2), (8, 8), (16, 16), (32, 32))


def built_folder(_: object, folder: Path, __: object) -> None:
    sources, built = folder / "content", folder / "public"
    sources.mkdir()
    for number in range(PAGES):
        source = "\n\n".join(paragraphs(30, seed=number, words=40))
        (sources / f"post-{number}.md").write_text(source)
        (built / f"post-{number}").mkdir(parents=True)
        (built / f"post-{number}" / "index.html").write_text(page(render(source) + SCRIPT))
    command = [sys.executable, "-m", "auditor", "audit", sources, "--site", built, "--no-history"]
    for options in ([], *(["--jobs", jobs, "--per-host", per_host] for jobs, per_host in JOBS_AND_PER_HOST)):
        label = " ".join(map(str, options)) or "no options"
        measured = measure([*command, *options], with_memory=True)
        print(f"{PAGES} built pages, {label:24}{measured.seconds:6.1f} s   {measured.peak_megabytes} MB", flush=True)
