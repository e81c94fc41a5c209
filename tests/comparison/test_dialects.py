"""Each dialect's rule: its syntax is not expected on the page, and a loss beside it is still found."""

import pytest

from auditor.sources import dialect_blocks, dialect_inline, opaque
from tests.support.comparing import found

INLINE = {
    "display_maths": (r"$$ e_a * m_b = \frac{one}{two} $$", "𝑒𝑚"),
    "inline_maths": (r"$a_i * b_j + c$", "𝑎𝑏"),
    "bracket_maths": (r"\(x_i + y_j + z\)", "𝑥𝑦"),
    "tex_environment": (r"\begin{align} a &= b c d \end{align}", ""),
    "liquid_formula": ("{% katex inline %} c = a b d {% endkatex %}", ""),
    "liquid_frame": ("{% details Open this for more %}", "Open this for more"),
    "liquid_tag": ("{% embed https://example.org/a_b_c one two %}", "A card with a title"),
    "site_variable": ("{{ site.author.full name }}", "Ann"),
    "shortcode_end": ("{{< /notice >}}", ""),
    "shortcode": ('{{< tweet user="ann" id="1" >}}', "A post by Ann"),
    "hashnode_embed": ("%[https://example.org/video]", ""),
    "zenn_embed": ("@[card](https://example.org/page)", "A card"),
    "included_file": ('--8<-- "docs/other file here.md"', "Other text"),
    "bbcode": ('[quote="ann, post:3, topic:9"]', "ann:"),
    "wordpress_shortcode": ('[gallery ids="1, 2, 3" size="large"]', ""),
    "attribute_list": ('{#name .wide title="Any words at all"}', ""),
    "mdx_comment": ("{/* a note to self */}", ""),
    "inline_note": ("^[A note with [a link](https://example.org) in it]", "<sup>1</sup>"),
    "escaped_entity": ("&amp;#x200B;", ""),
    "commit_hash": ("0123456789abcdef0123456789abcdef01234567", "0123456"),
    "footnote_mark": ("[^long-name]", "<sup>1</sup>"),
    "citation": ("[@miller1901, pp. 3 and 4]", "(Miller 1901)"),
    "contents_marker": ("[TOC]", ""),
    "emoji_code": (":white_check_mark:", "✅"),
    "typed_symbol": ("(tm)", "™"),
    "spaced_image": ("![my old mill](my old mill.png)", '<img src="my%20old%20mill.png">'),
    "spaced_link": ("[](./my old mill.pdf)", ""),
    "email_address": ("ann.miller@example.org", "***@***.***"),
    "bare_address": ("https://example.org/a/b/c", '<a href="https://example.org/a/b/c">The title of it</a>'),
    "image_alignment": ('![](https://example.org/a.png align="left")', '<img src="https://example.org/a.png">'),
    "image_size": ("![](https://example.org/a.png =300x)", '<img src="https://example.org/a.png">'),
    "templated_address": ('[it]({{< ref "other post.md" >}})', '<a href="/other/">it</a>'),
    "figure_shortcode": ('{{< figure src="a.png" caption="Some words" >}}', '<img src="a.png">Some words'),
}
BLOCKS = {
    "alert_label": ("> [!WARNING]\n> Mind the gear.", "<blockquote><p>Caution<p>Mind the gear.</blockquote>"),
    "task_box": ("- [x] Oil it", "<ul><li><input type=checkbox> Oil it</ul>"),
    "list_number": ("Steps:\n2. Oil it\n(ii) Slot it", "<p>Steps:<ol><li>Oil it<li>Slot it</ol>"),
    "highlighted_code": ("{% highlight py %}\nx = a * b * c\n{% endhighlight %}", "<pre>x = a * b * c</pre>"),
    "bbcode_code": ("[code]\nx = a * b * c\n[/code]", "<pre>x = a * b * c</pre>"),
    "drawing": ("{{< mermaid >}}\ngraph of many things\n{{< /mermaid >}}", ""),
    "template_comment": ("{% comment %}\nnot for any reader\n{% endcomment %}", ""),
    "display_maths": ("$$\na + b\n\n- c d e\n$$", ""),
    "tex_environment": ("\\begin{align}\na + b\n\n- c d e\n\\end{align}", ""),
    "container_fence": (":::tip Some title here\nMind the gear.\n:::", "<div><p>TIP<p>Mind the gear.</div>"),
    "bbcode_frame": (
        '[details="A few words"]\n```\nx = 1\n```\n[/details]',
        "<details><summary>A few words</summary><pre>x = 1</pre></details>",
    ),
    "mdx_statement": ("import Tabs from '@theme/Tabs';", ""),
    "mdx_export": ("export const Mark = ({children}) => (\n  <b>{children} and more</b>\n);", ""),
    "abbreviation": ("*[RPM]: HostLimiter in a minute", ""),
    "late_reference": ("See [this][1].\n[1]: https://example.org/a", "<p>See <a href=https://example.org/a>this</a>."),
    "kramdown_contents": ("* This line is replaced\n{:toc}", ""),
    "admonition": ('!!! note "Take care"\n\n    Mind the **gear**.', "<div><p>Take care<p>Mind the <b>gear</b>.</div>"),
    "tabs": (
        '=== "One"\n\n    ```\n    x = 1\n    ```\n\n=== "Two"\n\n    Prose.',
        "<label>One</label> <label>Two</label><pre>x = 1</pre><p>Prose.",
    ),
    "wrapper": (
        '<Tabs>\n  <TabItem value="a">\n    Mind the **gear**.\n  </TabItem>\n</Tabs>',
        "<p>Mind the <b>gear</b>.",
    ),
    "component": ("<Chart\n  data={[1, 2, 3]}\n  title={some words}\n/>", ""),
    "raw_fence": ("```{=html}\n<svg><text>many words here</text></svg>\n```", ""),
    "prose_fence": ("```{note}\nMind the **gear**.\n```", "<p>Mind the <b>gear</b>."),
    "liquid_escape": ("```\n{% raw %}{{ x }}{% endraw %}\n// highlight-next-line\ny\n```", "<pre>{{ x }}\ny</pre>"),
    "comment": ("<!-- licence text goes here -->", ""),
    "data_image": ("![](data:image/svg+xml;base64,PHN2Zz4=)", '<img src="data:image/svg+xml;base64,PHN2Zz4=">'),
    "indented_html": ("<div>\n\n    <p>Mind the gear.</p>\n\n</div>", "<div><p>Mind the gear.</p></div>"),
    "uncited_note": ("[^spare]: Nothing refers to this.", ""),
}
FIRST, LAST = "The first paragraph is plain prose.", "The last paragraph is plain prose too."


def test_every_rule_has_a_case():
    rules = {*opaque.RULES, *dialect_inline.REWRITES, *dialect_blocks.ENCLOSURES, *dialect_blocks.MARKERS}
    assert rules <= {*INLINE, *BLOCKS}


@pytest.mark.parametrize(("written", "shown"), INLINE.values(), ids=INLINE)
def test_inline_dialect(written, shown):
    source = f"We looked closely at the {written} before going home again that night."
    assert found(source, f"<p>We looked closely at the {shown} before going home again that night.") == []
    assert found(source, f"<p>We looked closely at the {shown} again that night.") == [("missing_text", 1)]


@pytest.mark.parametrize(("written", "shown"), BLOCKS.values(), ids=BLOCKS)
def test_block_dialect(written, shown):
    source = f"{FIRST}\n\n{written}\n\n{LAST}"
    assert found(source, f"<p>{FIRST}</p>{shown}<p>{LAST}</p>") == []
    assert found(source, f"<p>{FIRST}</p>{shown}") == [("truncated", source.count("\n") + 1)]


def test_a_post_that_ends_in_embeds_is_whole_and_says_what_was_not_checked():
    source = f"{FIRST}\n\n{{% youtube abc %}}\n\n<iframe src='https://example.org/x'></iframe>"
    assert found(source, f"<p>{FIRST}</p>", severities=["error", "warning", "info"]) == [
        ("not_checked", 3),
        ("not_checked", 5),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "It cost $5 for the oak and $9 more.",
        "Set $HOME to the new folder and$PATH too.",
        "花了$5买了很多很多木头和$钉子",
    ],
)
def test_prices_and_variables_are_not_maths(text):
    lost = text[: text.index("$") + 2] + text[text.rindex("$") :]
    assert found(f"{text}\n\n{LAST}", f"<p>{lost}<p>{LAST}") == [("missing_text", 1)]


def test_dialect_inside_code_is_code():
    source = 'Write `{% tag one %}` in the way that follows:\n\n    {{< figure src="a.png" >}}\n    :::tip'
    assert found(source, "<p>Write <code></code> in the way that follows:<pre>:::tip</pre>") == [
        ("code_altered", 1),
        ("missing_code", 3),
    ]


NOTED = f"First[^b] and second[^a] things.\n\n[^a]: The later note, of some length.\n[^b]: Short.\n\n{LAST}"
NOTES = "<footer><ol><li>Short. <a href=#1>↩</a><li>The later note, of some length. <a href=#2>↩</a></ol></footer>"
MARKED = f"<div><p>First<sup>1</sup> and second<sup>2</sup> things.<p>{LAST}</div>"


def test_footnotes_may_move_and_be_reordered_but_not_be_lost():
    assert found(NOTED, MARKED + NOTES) == []
    assert found(NOTED, MARKED + NOTES.replace("The later note, of some length.", "")) == [("missing_text", 3)]


def test_footnotes_left_literal_are_raw_only_where_the_platform_knows_them():
    literal = "".join(f"<p>{block}</p>" for block in NOTED.split("\n\n"))
    assert found(NOTED, literal) == [("raw_markup", 1)]
    assert found(NOTED, literal, unrendered=["footnote"]) == []
