"""Replays the recordings that record.py made, as they are and with planted damage.

    python scripts/sites/replay.py [--only GLOB]... [--plant N] [--excuses] [--rules] [--update]

It fails if a post's findings are not those in `expected/`. Read each change against the source and the page, and then
keep it with --update.
"""

import argparse
import sys
import time
import zlib
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice
from random import Random

import yaml
from ablation import RULES, rules_that_pass
from lists import LISTS, RECORDINGS, add_choice, chosen_sites, differing_sources
from planting import DAMAGE, damaged_pages

from auditor.auditing.recording import Recording
from auditor.auditing.replay import judge_again, judge_of
from auditor.checks.engine.registry import EXCUSES
from auditor.model.results import Verdict
from auditor.model.settings import Settings

EXPECTED = LISTS / "expected"


@dataclass
class Score:
    """One site's. A post is known by its source."""

    outcomes: dict = field(default_factory=dict)  # The verdict and the findings of each post that has something to say.
    details: dict = field(default_factory=dict)
    counts: Counter = field(default_factory=Counter)
    wrong: list = field(default_factory=list)
    planted: Counter = field(default_factory=Counter)
    missed: list = field(default_factory=list)
    excuses: set = field(default_factory=set)
    rules: set = field(default_factory=set)  # The dialects' rules without which a post would fail.
    hiding: Counter = field(default_factory=Counter)


def findings_of(result):
    return [finding for view in result.views.values() for finding in view.findings]


def excuses_of(result):
    return Counter(excused.excuse for view in result.views.values() for excused in view.excused or ())


def score_site(site, plantings, ablates):
    recording, score, tries = Recording.open(RECORDINGS / site["name"]), Score(), Counter()
    for result in recording.report().results:
        if post := recording.post(result.position):
            with judge_of(post, Settings(explains=True)) as judge:
                result = judge_again(result, post.views, judge)
                missed = list(plant(score, result, post.views, judge, plantings)) if result.ok else []
            if result.ok and ablates:
                score.rules.update(rules_that_pass(result, post, post.views, tries))
                score.hiding.update(
                    name for views in missed for name in rules_that_pass(result, post, views, Counter())
                )
        if result.source not in site.get("ignore", ()):
            count(score, result, is_damaged=result.source in differing_sources(site))
    return score


def count(score, result, *, is_damaged):
    findings, name = findings_of(result), result.source
    if findings or not result.ok:
        score.outcomes[name] = " ".join([result.verdict, *(f"{found.kind}@{found.source_line}" for found in findings)])
        score.details[name] = findings
    score.excuses.update(excuses_of(result))
    if result.verdict is Verdict.UNOBSERVED:
        score.counts["unobserved"] += 1
        return
    score.counts["damaged" if is_damaged else "intact"] += 1
    if result.ok == is_damaged:
        mistake = "damaged and passed" if is_damaged else "false alarm"
        score.counts[mistake] += 1
        score.wrong.append((mistake, name))


def plant(score, result, views, judge, plantings):
    """The post's name picks the damage, so that every run plants the same. Yields the views that still pass."""
    random = Random(zlib.crc32(result.source.encode()))
    view, wanted = views["anonymous"], int(plantings + random.random())
    for kind, how, page in islice(damaged_pages(view.html, judge.publication.path, random), wanted):
        score.planted[kind] += 1
        damaged_views = {"anonymous": replace(view, html=page)}
        damaged = judge_again(result, damaged_views, judge)
        if damaged.ok:
            score.missed.append((kind, result.source, how))
            score.hiding.update(set(excuses_of(damaged) - excuses_of(result)) - RULES.keys())
            yield damaged_views


def print_changes(name, score):
    """Returns their number."""
    path = EXPECTED / f"{name}.yaml"
    expected = yaml.safe_load(path.read_bytes()) if path.exists() else {}
    changed = sorted(post for post in {*expected, *score.outcomes} if expected.get(post) != score.outcomes.get(post))
    for post in changed:
        print(f"changed  {name} {post}\n    was: {expected.get(post, 'complete')}")
        print(f"    now: {score.outcomes.get(post, 'complete')}")
        for found in score.details.get(post, ()):
            if f"{found.kind}@{found.source_line}" not in expected.get(post, "").split():
                print(f"      {found.kind}@{found.source_line}: {found.message} | {found.page_text or ''}"[:300])
    return len(changed)


def keep(name, score):
    EXPECTED.mkdir(exist_ok=True)
    path = EXPECTED / f"{name}.yaml"
    path.unlink(missing_ok=True)
    if score.outcomes:
        path.write_text(yaml.safe_dump(score.outcomes, allow_unicode=True, width=10**6), "utf-8")


def print_mistakes(scores):
    for name, score in scores.items():
        for mistake, post in score.wrong:
            print(f"{mistake}  {name} {post}: {score.outcomes.get(post, '')}"[:200])
        for kind, post, how in score.missed:
            print(f"missed  {name} {post}: {kind}, {how!r}")


def print_savings(scores, title, names, saving):
    saved, hidden = defaultdict(list), sum((score.hiding for score in scores.values()), Counter())
    for name, score in scores.items():
        for excuse in saving(score):
            saved[excuse].append(name)
    print(f"\n{title:44}hides  sites saved")
    for excuse in names:
        print(f"{excuse:44}{hidden[excuse]:5}  {len(saved[excuse]):3} {' '.join(saved[excuse][:3])}")


def print_totals(scores):
    planted = sum((score.planted for score in scores.values()), Counter())
    missed = Counter(kind for score in scores.values() for kind, *_ in score.missed)
    print()
    for kind in filter(planted.get, DAMAGE):
        print(f"{kind:20} {planted[kind] - missed[kind]:4} of {planted[kind]:4} caught")
    counts = sum((score.counts for score in scores.values()), Counter())
    print(
        f"{len(scores)} sites. False alarms: {counts['false alarm']} in {counts['intact']} intact posts. "
        f"Really damaged: {counts['damaged'] - counts['damaged and passed']} of {counts['damaged']} fail. "
        f"Unobserved: {counts['unobserved']}. Planted: {planted.total() - missed.total()} of {planted.total()} fail."
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    add_choice(parser)
    parser.add_argument("--plant", type=float, default=0.5, metavar="N", help="damaged copies for each passing post")
    parser.add_argument("--excuses", action="store_true", help="list what each excuse saves and hides")
    parser.add_argument("--rules", action="store_true", help="the same for each dialect rule, by switching it off")
    parser.add_argument("--update", action="store_true", help="keep today's findings as the expected ones")
    arguments, began = parser.parse_args(), time.monotonic()
    chosen = chosen_sites(arguments.only)
    sites = [site for site in chosen if (RECORDINGS / site["name"]).is_dir()]
    if len(sites) < len(chosen):
        print(f"{len(chosen) - len(sites)} of {len(chosen)} sites have no recording in {RECORDINGS}. See record.py.")
    with ProcessPoolExecutor() as pool:
        scored = pool.map(partial(score_site, plantings=arguments.plant, ablates=arguments.rules), sites)
        scores = {site["name"]: score for site, score in zip(sites, scored, strict=True)}
    changes = sum(print_changes(name, score) for name, score in scores.items())
    for name, score in scores.items() if arguments.update else ():
        keep(name, score)
    print_mistakes(scores)
    if arguments.excuses:
        print_savings(scores, "Excuse", EXCUSES, lambda score: score.excuses)
    if arguments.rules:
        print_savings(scores, "Dialect rule", RULES, lambda score: score.rules)
    print_totals(scores)
    print(f"{changes} posts differ from the expected findings. It took {time.monotonic() - began:.0f} s.")
    return 0 if sites and (arguments.update or not changes) else 1


if __name__ == "__main__":
    sys.exit(main())
