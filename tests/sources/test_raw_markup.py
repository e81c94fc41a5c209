"""Markup that a page shows as text is an error, and a post that is about markup is not."""

from html import escape

import pytest

from tests.support.comparing import compared, found

FIRST, LAST = "The first paragraph is plain prose.", "The last paragraph is plain prose too."


def between(written, shown, **options):
    return found(f"{FIRST}\n\n{written}\n\n{LAST}", f"<p>{FIRST}</p>{shown}<p>{LAST}</p>", **options)


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ('{{< card "oak" >}}', "{{< card “oak” >}}"),
        ('--8<-- "moved.md"', "–8<– “moved.md”"),
        ("Hello *|FNAME|*, the legs came first.", "Hello |FNAME|, the legs came first."),
        ("The legs came <em>first</em> of all.", "The legs came <em>first</em> of all."),
        ("The legs came<br>first of all.", "The legs came<br>first of all."),
        ("The legs came *first* of all.", "<p>The legs came <em>first</em> of all.</p>"),
        ('<div class="note">\n\nThe legs came first.\n\n</div>', '<div class="note"> The legs came first. </div>'),
    ],
)
def test_markup_is_found_whatever_typography_has_made_of_it(written, shown):
    assert ("raw_markup", 3) in between(written, f"<p>{escape(shown)}</p>")


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("Write `!!! note` for this:\n\n!!! note\n    Oil it.", "<p>Write <code>!!! note</code> for this:<p>Oil it."),
        ("Write `{% card %}` for this:\n\n{% card %}", "<p>Write {% card %} for this:<p>A card"),
        ("Write {% raw %}{{ site.title }}{% endraw %} there.", "<p>Write {{ site.title }} there."),
        ("Write \\{\\{ site.title }} there.", "<p>Write {{ site.title }} there."),
        ("Write &#123;% card %} there.", "<p>Write {% card %} there."),
        ('Write {{</* card "oak" */>}} there.', '<p>Write {{&lt; card "oak" &gt;}} there.'),
        ("Write &lt;em&gt;oak&lt;/em&gt; for <em>oak</em>.", "<p>Write &lt;em&gt;oak&lt;/em&gt; for <em>oak</em>."),
        ("Put it in a <p> element.", "<p>Put it in a &lt;p&gt; element."),
        ("Vue fills in {{ message }} by itself.", "<p>Vue fills in {{ message }} by itself."),
        ("It is on %PATH% and in {a=1} [see page=3].", "<p>It is on %PATH% and in {a=1} [see page=3]."),
        ("So x %% 2 is odd and y %% 2 is even.", "<p>So x %% 2 is odd and y %% 2 is even."),
        ("Both i++ and ++j count, in C++ too.", "<p>Both i++ and ++j count, in C++ too."),
        ('```md\n--8<-- "your-file.md"\n```', '<pre>--8&lt;-- "your-file.md"</pre>'),
        ("```js\ngo() // [!code ++]\n```", "<pre>go() // [!code ++]</pre>"),
    ],
)
def test_a_post_about_markup_may_show_it(written, shown):
    assert between(written, shown) == []


def test_a_tag_at_either_end_of_the_post_is_found():
    shown = f"<p>{{% card one %}}</p><p>{FIRST}</p><p>{LAST}</p><p>{{{{&lt; card &gt;}}}}</p>"
    source = f"{{% card one %}}\n\n{FIRST}\n\n{LAST}\n\n{{{{< card >}}}}"
    assert found(source, shown) == [("raw_markup", 1), ("raw_markup", 7)]


def test_one_kind_of_marker_is_one_finding_whose_id_changes_with_the_count():
    def finding(*kinds):
        markers = [f"!!! {kind}" for kind in kinds]
        [only] = compared("\n\n".join([FIRST, *markers, LAST]), "<p>".join(["", FIRST, *markers, LAST])).findings
        return only

    assert finding("note", "tip").message == "An admonition's marker is shown raw 2 times, first at “!!! note”"
    assert finding("note", "tip").id != finding("note").id


def test_a_platform_may_be_known_not_to_render_a_kind():
    assert between("{% card one %}", "<p>{% card one %}</p>", unrendered=["template"]) == []
