"""Posts to test with, and pages that show them."""

import random

from markdown_it import MarkdownIt

POST = """\
The tide mill at the end of our lane has ground no flour since the winter of the great storm.

## Opening the sluice

We began with the sluice gate, whose oak had swollen so badly that three of us could not lift it.

```python
def head(level, sill):
    if level < sill:
        return 0
    return level - sill
```

A borrowed winch did in ten minutes what our backs had failed to do over two whole weekends.

## Dressing the stones

Each furrow was cut again by hand, following the pattern that the last miller had chalked on a beam.

By September the wheel was turning, and [the parish newsletter](https://example.org/news) printed a photograph.
"""
CUT_LINE = 14  # Where `HEAD` stops.


def render(markdown):
    return MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(markdown)


WHOLE = render(POST)
HEAD, TAIL = WHOLE[: WHOLE.index("<p>A borrowed")], WHOLE[WHOLE.index("<p>A borrowed") :]


def page(body, *, head="", before="", after="", title="A post"):
    return (
        f"<!doctype html><html><head><meta charset=utf-8><title>{title}</title>{head}</head><body>"
        f"<nav><a href=/>Home</a> <a href=/about>About</a></nav>{before}"
        f"<main><article><h1>{title}</h1><div id=post>{body}</div></article></main>{after}"
        "<footer>Made by the sea</footer></body></html>"
    )


_VOCABULARY = """
    the a of and to in that we it was with mill wheel water stone gate tide flour oak beam rope gear
    shaft pond winter morning slowly turned lifted mended measured carried old heavy narrow wet second under beside after
"""


def paragraphs(count, seed, words=24):
    choose = random.Random(seed).choices
    return [" ".join(choose(_VOCABULARY.split(), k=words)).capitalize() + "." for _ in range(count)]
