"""Compares each deploy of real sites with the one before it, and lists what the earlier page makes fail.

    python scripts/sites/deploys.py --mirrors DIR [--only GLOB]... [--pairs N] [--plant]

It takes the sites that commit their built pages beside their sources. A pair of deploys counts if a listed post has the
same source in both, and a page with other bytes. The pages are parsed as they were built, with no browser.
With --plant each later page also gets a paragraph in the middle of its post, which should be found.
"""

import argparse
import subprocess
from collections import Counter
from dataclasses import replace
from itertools import islice, pairwise
from pathlib import Path

from lists import add_choice, chosen_sites
from staging import git_dir

from auditor.align.post import Expected, align
from auditor.align.template import added_phrases
from auditor.checks.earlier import additions, details, outputs
from auditor.checks.earlier.remembering import remember
from auditor.checks.engine.check import run_check
from auditor.errors import InputError
from auditor.generators.dialects import BY_NAME
from auditor.markup.parser import parse_html
from auditor.model.document import Block
from auditor.model.snapshot import Snapshot
from auditor.sources.formats.format import ReadOptions, SourceFile
from auditor.sources.source import BY_SUFFIX, Source

PLANTED = "Try your luck tonight at the finest casino on the whole coast."
POSTS_OF_A_PAIR = 3
DEPLOYS_SEARCHED = 80
LEAST_COVERAGE = 0.9  # Below this the page would not have passed, or needs its scripts.


def git(mirror, *arguments, given=b""):
    return subprocess.run(["git", "--git-dir", mirror, *arguments], input=given, capture_output=True, check=True).stdout


def blobs_of(mirror, site, commit):
    """Maps each post that the deploy has to the blobs of its source and its page."""
    names = []
    for post in site["posts"]:
        page = f"{site['site_dir']}/{post['path']}".removeprefix("./")
        names += [post["source"], page + "index.html" * page.endswith("/")]
    asked = "".join(f"{commit}:{name}\n" for name in names).encode()
    lines = git(mirror, "cat-file", "--batch-check", given=asked).decode().splitlines()
    blobs = [line.split()[0] if " blob " in line else None for line in lines]
    return {name: pair for name, *pair in zip(names[::2], blobs[::2], blobs[1::2], strict=True) if all(pair)}


def changed_pages(mirror, site):
    """Yields each deploy, the latest first, with the posts whose pages it changed and whose sources it did not."""
    log = ("rev-list", "--first-parent", f"-{DEPLOYS_SEARCHED}", site["commit"], "--", site["site_dir"])
    deploys = ((commit, blobs_of(mirror, site, commit)) for commit in git(mirror, *log).decode().split())
    for (commit, now), (_, then) in pairwise(deploys):
        same = (name for name in now if name in then and now[name][0] == then[name][0])
        if posts := [(name, now[name][0], then[name][1], now[name][1]) for name in same if now[name] != then[name]]:
            yield commit, posts[:POSTS_OF_A_PAIR]


def with_paragraph(expected, snapshot):
    """Puts a paragraph after the post's middle one, as a plugin would."""
    alignment, blocks = align(expected, snapshot).alignment, list(snapshot.document.blocks)
    own = {id(alignment.page.blocks[alignment.page.block_of[word]]) for word in alignment.taken}
    if paragraphs := [number for number, block in enumerate(blocks) if id(block) in own and block.tag == "p"]:
        number = paragraphs[(len(paragraphs) - 1) // 2]
        *parents, last = blocks[number].path
        blocks.insert(number + 1, Block(PLANTED, blocks[number].role, (*parents, replace(last, number=10**9))))
    return replace(snapshot, document=replace(snapshot.document, blocks=tuple(blocks)))


def losses_of(mirror, site, name, blobs, plants):
    """Returns what the earlier page makes fail, or None if that page lacks too much of the post."""
    text, *pages = (git(mirror, "cat-file", "blob", blob) for blob in blobs)
    generator = site["name"].partition("-")[0]
    options = ReadOptions(dialect=generator if generator in BY_NAME else "")
    try:
        source = Source(BY_SUFFIX[Path(name).suffix.lower()], SourceFile(name, None, text, options))
        expected = Expected(source.document(), source.title, front_matter=source.front_matter)
    except InputError:
        return None
    address = next(iter(site["origins"]), "http://127.0.0.1") + site["base_path"]
    then, now = (Snapshot(parse_html(page.decode(errors="replace")), 200, address, "generic") for page in pages)
    earlier = align(expected, then)
    if len(earlier.alignment.partners) < LEAST_COVERAGE * len(earlier.alignment.source):
        return None
    now = with_paragraph(expected, now) if plants else now
    # All added text is taken for the template's, so that no other check takes an alarm away from this count.
    post = align(expected, replace(now, earlier=remember(earlier), template=added_phrases(now.document.blocks)))
    return [loss for module in (additions, details, outputs) for loss in run_check(module.CHECK, post).counted]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--mirrors", type=Path, metavar="DIR", required=True)
    parser.add_argument("--pairs", type=int, default=12, metavar="N", help="at most this many of each site")
    parser.add_argument("--plant", action="store_true")
    add_choice(parser)
    arguments, counts, sites = parser.parse_args(), Counter(), set()
    for site in chosen_sites(arguments.only):
        if "posts" not in site or "site_commit" in site or not (mirror := git_dir(arguments.mirrors, site["repo"])):
            continue
        for commit, posts in islice(changed_pages(mirror, site), arguments.pairs):
            found = {name: losses_of(mirror, site, name, blobs, arguments.plant) for name, *blobs in posts}
            if not (found := {name: losses for name, losses in found.items() if losses is not None}):
                continue
            sites.add(site["name"])
            counts.update(pairs=1, pages=len(found), alarms=any(found.values()), failed=sum(map(bool, found.values())))
            for name, losses in found.items():
                for loss in losses:
                    what = loss.message.partition(". That is new")[0]
                    print(f"{site['name']} {commit[:9]} {name}: {what} | {loss.page_text}", flush=True)
    print("{alarms} of {pairs} pairs and {failed} of {pages} pages fail".format_map(counts), f"on {len(sites)} sites.")


if __name__ == "__main__":
    main()
