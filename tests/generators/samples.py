"""A sample for each dialect rule: how an author writes it, and what the generator shows."""

from typing import NamedTuple

from auditor.generators.dialects import DIALECTS

RULES = {rule.name: (dialect, rule) for dialect in DIALECTS for rule in dialect.rules}
PROSE, CODE = "Mind the big gear.", "x = a * b * c"  # A sample that holds one of these must not pass without it.
FORMULA, DRAWING = "<math></math>", "<svg></svg>"


class Sample(NamedTuple):
    written: str
    shown: str
    files: dict[str, str] | None = None


def fence(info, *lines):
    return "\n".join([f"```{info}", *lines, "```"])


# These stand in the middle of a sentence.
INLINE = {
    "embedded_picture": ("![[Big gear.png|300]]", '<img src="../Big-gear.png">'),
    "unlabelled_reference": ("[](`~mill.parts.gear`)", '<a href="/reference/gear.html">gear</a>'),
    "hidden_image": ('![](gear.png){.hidden data-gallery="mill"}', ""),
    "display_maths": (r"$$ e_a * m_b = \frac{one}{two} $ four $$", FORMULA),
    "inline_maths": (r"$a_i * b_j + c$", FORMULA),
    "bracket_maths": (r"\(x_i + y_j + z\)", FORMULA),
    "tex_environment": (r"\begin{align} a &= b c d \end{align}", FORMULA),
    "liquid_formula": ("{% katex inline %} c = a b d {% endkatex %}", FORMULA),
    "liquid_frame": ("{% details Open this for more %}", "Open this for more"),
    "liquid_tag": ("{% card one_two_three four %}", "A card with a title"),
    "site_variable": ("{{ site.author.full name }}", "Ann"),
    "data_variable": ("{{ metadata.author.name }}", "Ann"),
    "assigned_variable": ("{% assign gear_count = 6 %}{{ gear_count | times: 2 }}", "12"),
    "template_logic": ("{% if page.old %}very old mill{% else %}fine new mill{% endif %}", "fine new mill"),
    "unprinted_text": ("{% comment %}not for any reader{% endcomment %}", ""),
    "nunjucks_comment": ("{# not for any reader #}", ""),
    "kramdown_comment": ("{::comment}not for any reader{:/}", ""),
    "inline_template": ("{{< year.inline >}}{{ now.Year | add 1 }}{{< /year.inline >}}", "2031"),
    "image_tag": ("{% img wide left /a.png 320 200 %}", '<img src="/a.png">'),
    "template_variable": ("{{ wood | upcase }}", "OAK"),
    "templated_address": ('[it]({{< ref "other post.md" >}})', '<a href="/other/">it</a>'),
    "hexo_frame": ("{% pullquote right %}", ""),
    "mailchimp_tag": ("*|FNAME|*", "friend"),
    "braced_field": ("{{ subscriber.first_name }}", "friend"),
    "percent_field": ("%FIRSTNAME%", "friend"),
    "shortcode_end": ("{{< /notice >}}", ""),
    "shortcode": ('{{< card user="ann" id="1" >}}', "A post by Ann"),
    "figure_shortcode": ('{{< figure src="a.png" caption="Some words" >}}', '<img src="a.png">Some words'),
    "escaped_shortcode": ('`{{</* card "ann" */>}}`', '<code>{{&lt; card "ann" &gt;}}</code>'),
    "documenter_reference": (
        "[the `big` gear](@ref turn(::Gear))",
        '<a href="../api/#turn">the <code>big</code> gear</a>',
    ),
    "paradox_link": (
        "@scaladoc[`Gear[T]`](mill.Gear#turn(by:Int)), `@ref[x](y)` and @ref:[weir](weir.md) { open=new }",
        '<a href="/api/Gear.html"><code>Gear[T]</code></a>, <code>@ref[x](y)</code> and <a href="weir.html">weir</a>',
    ),
    "documenter_anchor": ("[Gears](@id all-about-gears)", "Gears"),
    "nikola_raw": ("{{% raw %}}{{% mill *wheel* %}}{{% /raw %}}", "{{% mill *wheel* %}}"),
    "nikola_raw_in_code": ("`{{% raw %}}wheel{{% /raw %}}`", "<code>wheel</code>"),
    "zola_shortcode": ('{{ card(user="ann", style="{a}") }}', "A post by Ann"),
    "zola_frame": ('{% aside(side="far left") %} old mill {% end %}', "old mill"),
    "zola_escape": ("`{{/* toc() */}}`", "<code>{{ toc() }}</code>"),
    "docsify_player": ("[the old mill](mill.html ':include :type=iframe')", '<iframe src="mill.html"></iframe>'),
    "hashnode_embed": ("%[https://example.org/video]", '<iframe src="https://example.org/video"></iframe>'),
    "image_alignment": ('![](https://example.org/a.png align="left")', '<img src="https://example.org/a.png">'),
    "image_size": ("![](https://example.org/a.png =300x)", '<img src="https://example.org/a.png">'),
    "zenn_embed": ("@[card](https://example.org/page)", '<a href="https://example.org/page">A card</a>'),
    "bbcode": ('[quote="ann, post:3, topic:9"]', "ann:"),
    "bbcode_end": ("[b]old mill[/b]", "<b>old mill</b>"),
    "wordpress_shortcode": ('[pricing plan="one, two" size="large"]', "£9 a month"),
    "unquoted_shortcode": ("[pricing plan=one size=large]", "£9 a month"),
    "wordpress_frame": ("[/caption]", ""),
    "private_note": ("%% say nothing of the price %%", ""),
    "embedded_note": ("![[Another note here]]", "Its text"),
    "aliased_wiki_link": ("[[Water mills of Kent|old mill]]", '<a href="/mills">old mill</a>'),
    "wiki_link_to_heading": ("[[Water mills of Kent#The weir]]", '<a href="/mills#weir">The weir</a>'),
    "any_wiki_link": ("[[Wheels, gears, stones#Gears|the gears]]", '<a href="/parts#gears">the gears</a>'),
    "wiki_link_folder": ("[[notes/on/Kent/Mills]]", '<a href="/mills">Mills</a>'),
    "attribute_list": ('{#name .wide title="Any words at all"}', ""),
    "attribute_values": ('![](a.png){width=40% title="Any words at all"}', '<img src="a.png">'),
    "kramdown_attributes": ('{: .wide title="Any words at all"}', ""),
    "kramdown_reference": ("{:refname}", ""),
    "citation": ("[see @miller1901, pp. 3 and 4; @smith]", "(see Miller 1901, 3, 4; Smith 1920)"),
    "example_number": ("(@oak)", "(1)"),
    "citation_in_text": ("@miller1901mills", "Miller (1901)"),
    "cross_reference": ("@fig-old-mill", '<a href="/#fig">Figure 1</a>'),
    "inline_code": ("`{python} len(gears)`", "12"),
    "knitr_inline_code": ("`r nrow(gears)`", "12"),
    "extension_role": ("{ticket}`old mill twelve`", "ticket 12"),
    "myst_role": ("{ref}`old-mill-chapter`", "The old mill"),
    "front_matter_value": ("{{ $frontmatter.subject }}", "old water mill"),
    "vue_expression": ("{{ gears.length + spare }}", "12"),
    "mdx_comment": ("{/* a note to self */}", ""),
    "mdx_expression": ("{props.gears.length}", "12"),
    "jsx_tag": ("<Mark color={{ dark: 'red' }} on={() => a > b}>old mill</Mark>", "<mark>old mill</mark>"),
    "highlighted_text": ("==old mill==", "<mark>old mill</mark>"),
    "struck_by_a_critic": ("{--old mill--}", "<del>old mill</del>"),
    "replaced_by_a_critic": ("{~~old~>new mill~~}", "<del>old</del><ins>new mill</ins>"),
    "icon": (":material-water-pump:", "<svg></svg>"),
    "keys": ("++cmd+arrow-up++", "<kbd>⌘</kbd>+<kbd>Up</kbd>"),
    "progress_bar": ('[=85% "nearly there now"]', "nearly there now"),
    "annotation_mark": ("mill(1)", "mill"),
    "inline_language": ("`#!sh ls -l`", "<code>ls -l</code>"),
    "footnote_mark": ("[^long-name]", "<sup>1</sup>"),
    "contents_marker_in_text": ("[TOC]", ""),
    "escaped_entity": ("&amp;#x200B;", ""),
    "commit_hash": ("0123456789abcdef0123456789abcdef01234567", "0123456"),
    "emoji_code": (":white_check_mark:", "✅"),
    "spaced_image": ("![my old mill](my old mill.png)", '<img src="my%20old%20mill.png">'),
    "spaced_address": ("[the old mill](the old mill.pdf)", '<a href="the%20old%20mill.pdf">the old mill</a>'),
    "spaced_link": ("[](./my old mill.pdf)", ""),
    "email_address": ("ann.miller@example.org", "***@***.***"),
    "bare_address": ("https://example.org/a/b/c", '<a href="https://example.org/a/b/c">The title of it</a>'),
}

_P, _PRE = f"<p>{PROSE}</p>", f"<pre>{CODE}</pre>"
_CODE_FILE, _PROSE_FILE = {"a.py": f"{CODE}\n"}, {"a.md": f"{PROSE}\n"}

# These stand between two paragraphs.
BLOCKS = {
    "templated_definition": ('See [it].\n\n[it]: {{< ref "weir.md" >}}', '<p>See <a href="/weir/">it</a>.</p>'),
    "display_maths_lines": ("$$\na + b\n\n- c d e\n$$", FORMULA),
    "tex_environment_lines": ("\\begin{align}\na + b\n\n- c d e\n\\end{align}", FORMULA),
    "formula_fence": (fence("math", "a + b = c d e"), FORMULA),
    "diagram_fence": (fence("mermaid", "graph of many things"), DRAWING),
    "paradox_block": ("@@snip [Mill.scala](/src/Mill.scala) { #turn }", "<pre>mill.turn(by = 3)</pre>"),
    "paradox_index": ("@@@ index\n\n* @ref:[The weir](weir.md)\n\n@@@", ""),
    "paradox_frame": (f"@@@ note {{ title=Hint }}\n{PROSE}\n@@@", f"<div><div>Hint</div>{_P}</div>"),
    "documenter_settings": (fence("@meta", "CurrentModule = Mills"), ""),
    "documenter_output": (fence("@docs", "Mills.turn"), "<p>Turns the wheel by one step, and gives its angle.</p>"),
    "documenter_example": (fence("@example mill", CODE), f"<pre>{CODE}</pre><pre>the result is 24</pre>"),
    "documenter_hidden_line": (fence("@example", "using Mills # hide", CODE), f"<pre>{CODE}</pre>"),
    "contents_marker": ("[TOC]", ""),
    "alert_label": (f"> [!WARNING]\n> {PROSE}", f"<blockquote><p>Caution</p>{_P}</blockquote>"),
    "task_box": (f"- [x] {PROSE}", f"<ul><li><input type=checkbox checked> {PROSE}</ul>"),
    "list_number": (f"Steps:\n2. Oil it\n(ii) {PROSE}", f"<p>Steps:<ol><li>Oil it<li>{PROSE}</ol>"),
    "wrapped_pre": (f"<div><pre>ls\n\n# a *b*\n{CODE}</pre></div>", f"<pre>ls\n\n# a *b*\n{CODE}</pre>"),
    "pre_in_a_fold": (
        f"<details>\n<summary>More</summary>\n<pre>ls\n\n1. a *b*\n{CODE}\n</pre>\n</details>",
        f"<details><p>More</p><pre>ls\n\n1. a *b*\n{CODE}</pre></details>",
    ),
    "npm_to_yarn": (
        fence("bash npm2yarn", CODE),
        f"<ul><li>npm<li>Yarn</ul><pre>{CODE}</pre><pre>yarn add gears</pre>",
    ),
    "padded_item": (f"1.      **{PROSE}**", f"<ol><li><b>{PROSE}</b></ol>"),
    "indented_fence": (
        f"Run this:\n    ```py\n    {CODE}\n\n    stop()\n    ```",
        f"<p>Run this:</p><pre>{CODE}\n\nstop()</pre>",
    ),
    "item_with_a_late_start": (f"- \n\n    **{PROSE}**", f"<ul><li><p><b>{PROSE}</b></ul>"),
    "ragged_fence": (
        f"- Type this:\n\n  ```sh\n  ls\n{CODE}\n```\n\n- {PROSE}",
        f"<ul><li><p>Type this:</p><pre>ls\n{CODE}</pre><li>{PROSE}</ul>",
    ),
    "html_before_fence": (
        f"<details>\n<summary>The sum</summary>\n{fence('py', CODE, '', 'y = 2')}\n</details>",
        f"<details open><summary>The sum</summary><pre>{CODE}\n\ny = 2</pre></details>",
    ),
    "table_caption": (
        f"| Gear |\n|---|\n| Oak |\n\n: {PROSE}",
        f"<table><caption>{PROSE}</caption><tr><th>Gear<tr><td>Oak</table>",
    ),
    "late_reference": (
        "See [this][1].\n[1]: https://example.org/a 'On the mills'",
        "<p>See <a href=https://example.org/a>this</a>.",
    ),
    "highlighted_code": (f"{{% highlight py %}}\n{CODE}\n{{% endhighlight %}}", _PRE),
    "drawing": ("{% mermaid %}\ngraph of many things\n{% endmermaid %}", DRAWING),
    "template_comment": ("{% comment %}\nnot for any reader\n\nnor is this one\n{% endcomment %}", ""),
    "captured_text": ("{% capture spare %}\nkept for later use\n{% endcapture %}", ""),
    "raw_tag_in_code": (fence("", "{% raw %}{{ x }}{% endraw %}", CODE), f"<pre>{{{{ x }}}}\n{CODE}</pre>"),
    "include_relative": ("{% include_relative a.md %}", _P, _PROSE_FILE),
    "quoted_include": ('{% render "./a.md" %}', _P, _PROSE_FILE),
    "include_code": (
        "{% include_code The sums lang:py from:2 to:2 a.py %}",
        _PRE,
        {"source/downloads/code/a.py": f"import gears\n{CODE}\nquit()"},
    ),
    "template_logic_lines": (
        "{% for gear in gears %}\n- {{ gear }} was made here\n\n{% endfor %}",
        "<ul><li>Oak was made here</ul>",
    ),
    "template_branch": (
        "{% if page.old %}\nThe mill is very old.\n{% else %}\nNobody has worked here yet.\n{% endif %}",
        "<p>The mill is very old.</p>",
    ),
    "kramdown_comment_lines": ("{::comment}\nnot for any reader\n\nnor is this one\n{:/comment}", ""),
    "shortcode_lines": ('{{< figure\n  src="a.png"\n  alt="The old mill"\n>}}', '<img src="a.png">'),
    "inline_template_lines": (
        "{{< sums.inline >}}\n{{ range seq 3 }}\n\n{{ . }} and so on\n{{ end }}\n{{< /sums.inline >}}",
        "<p>1 2 3</p>",
    ),
    "kramdown_block_end": (
        f"1. Oil it first.\n2. Then turn it.\n^\n1. {PROSE}",
        f"<ol><li>Oil it first.<li>Then turn it.</ol><ol><li>{PROSE}</ol>",
    ),
    "kramdown_contents": ("* This line is replaced\n{:toc}", ""),
    "highlight_shortcode": (f"{{{{< highlight py >}}}}\n{CODE}\n{{{{< /highlight >}}}}", _PRE),
    "drawing_shortcode": ("{{< mermaid >}}\ngraph of many things\n{{< /mermaid >}}", DRAWING),
    "comment_shortcode": ("{{% comment %}}\nnot for any reader\n{{% /comment %}}", ""),
    "zola_drawing": ("{% mermaid() %}\ngraph of many things\n{% end %}", DRAWING),
    "zola_hidden_lines": (fence("py,hide_lines=1-2 4", "import a", "import b", CODE, "quit()"), _PRE),
    "language_line": (f"    :::python\n    {CODE}", _PRE),
    "docsify_include": (
        "[gears](a.py ':include :fragment=one')",
        _PRE,
        {"a.py": f"no\n### [one]\n{CODE}\n### [one]\nno"},
    ),
    "docsify_callout": (f"!> {PROSE}", _P),
    "docsify_heading_option": (f"## {PROSE} :id=on-the-gear", f"<h2>{PROSE}</h2>"),
    "bbcode_code": (f"[code]\n{CODE}\n[/code]", _PRE),
    "bbcode_frame": (
        f'[details="A few words"]\n    {CODE}\n[/details]',
        f"<details><summary>A few words</summary>{_PRE}</details>",
    ),
    "private_lines": ("%%\nnot for any reader\n\nnor is this one\n%%", ""),
    "admonition_plugin": (fence("ad-note", "Mind the **big** gear."), _P),
    "query_fence": (fence("dataview", "list from mills where old"), "<ul><li>Kent</ul>"),
    "block_id": (f"{PROSE}\n\n^quote-of-the-day", _P),
    "trailing_block_id": (f"{PROSE} ^quote-of-the-day", _P),
    "titled_container": (f":::tip[{PROSE}]\nOil it first.\n:::", f"<div>{_P}<p>Oil it first.</div>"),
    "container_fence": (f"::: spoiler of some kind\n{PROSE}\n:::", f"<div><p>Tip</p>{_P}</div>"),
    "inline_note": (
        "It turns.^[A note with [a link](/mill) in it] It grinds.",
        '<p>It turns.<sup>1</sup> It grinds.<aside>A note with <a href="/mill">a link</a> in it</aside>',
    ),
    "inline_note_text": (f"It turns.^[{PROSE}]", f"<p>It turns.<sup>1</sup></p><aside>{PROSE}</aside>"),
    "tabset": (
        f"::: {{.panel-tabset}}\n## Spring tides\nOil it first.\n\n## Neap tides\n{PROSE}\n:::",
        f"<ul><li>Spring tides<li>Neap tides</ul><p>Oil it first.</p>{_P}",
    ),
    "mdx_partial": ("import Gear from './a.md';\n\n<Gear size='big' />", _P, _PROSE_FILE),
    "imported_code": ("import gear from './a.py?raw';\n\n<Code code={gear} lang='py' />", _PRE, _CODE_FILE),
    "page_break": ("\\newpage", ""),
    "raw_fence": (fence("{=html}", "<b>many words here</b>"), ""),
    "quarto_include": ("{{< include a.md >}}", _P, _PROSE_FILE),
    "code_cell": (
        fence("{r setup, include=FALSE}", "library(mills)") + "\n" + fence("{r}", CODE),
        f"{_PRE}<pre>[1] 24</pre>",
    ),
    "cell_option": (fence("{python}", "#| label: gears", CODE), _PRE),
    "conditional_content": (
        '::: {.content-visible when-format="pdf"}\n::: note\nOnly in the printed book.\n:::\nSee the folding chart.\n:::',
        "",
    ),
    "numbered_annotation": (fence("r", f"{CODE} # <1>"), _PRE),
    "escaped_cell": ("````\n```{{python}}\n" + CODE + "\n```\n````", "<pre>```{python}\n" + CODE + "\n```</pre>"),
    "prose_directive": (fence("{note}", ":class: wide and tall", "Mind the **big** gear."), _P),
    "code_directive": (fence("{code-block} python", ":linenos:", CODE), _PRE),
    "other_directive": (fence("{toctree}", "one two three"), ""),
    "colon_directive": (":::{note}\n:class: wide and tall\nMind the **big** gear.\n:::", _P),
    "figure_directive": (
        fence("{figure} a.png", ":width: 200px", "", "Mind the **big** gear."),
        f'<img src="a.png">{_P}',
    ),
    "list_table": (
        fence("{list-table}", ":header-rows: 1", "* - Part", "  - Advice", "* - Cog", "  - Mind the **big** gear."),
        f"<table><tr><th>Part<th>Advice<tr><td>Cog<td>{PROSE}</table>",
    ),
    "raw_directive": (fence("{raw} html", _P), _P),
    "unread_directive": (fence("{eval-rst}", ".. automodule:: mill"), "<p>The mill's gears</p>"),
    "unknown_directive": (fence("{youtube} abc", ":width: wide and tall"), ""),
    "myst_include": (fence("{literalinclude} a.py", ":lines: 2"), _PRE, {"a.py": f"import mill\n{CODE}\n"}),
    "myst_target": ("(old-mill-chapter)=", ""),
    "myst_comment": ("% not for any reader", ""),
    "mdbook_include": (fence("py", "{{#include a.py}}"), _PRE, _CODE_FILE),
    "page_title": ("{{#title Cogs and how to count them}}", ""),
    "hidden_by_prefix": (fence("py,hidelines=!!!", "!!!import mills", CODE), _PRE),
    "hidden_rust_line": (fence("rust", "# use mills::Gear;", "#[test]", CODE), f"<pre>#[test]\n{CODE}</pre>"),
    "hidden_tilde_line": (fence("py", "~import mills", CODE), _PRE),
    "escaped_include": (fence("", "\\{{#include a.py}}", CODE), f"<pre>{{{{#include a.py}}}}\n{CODE}</pre>"),
    "snippet": (fence("py", '--8<-- "a.py"'), _PRE, _CODE_FILE),
    "admonition": ('!!! note "Take care"\n\n    Mind the **big** gear.', f"<div><p>Take care</p>{_P}</div>"),
    "content_tab": (
        f'=== "One"\n\n    ```\n    {CODE}\n    ```\n\n=== "Two"\n\n    {PROSE}',
        f"<label>One</label> <label>Two</label>{_PRE}{_P}",
    ),
    "slashed_block": (f"/// details | Some long title\n    type: warning\n\n{PROSE}\n///", _P),
    "abbreviation": ("*[RPM]: Turns in a minute", ""),
    "snippet_section": (f"--8<-- [start:gear]\n{PROSE}\n--8<-- [end:gear]", _P),
    "code_annotation": (fence("py", f"{CODE} # (1)!", "y = 2 # (2)"), f"<pre>{CODE}\ny = 2 #</pre>"),
    "escaped_snippet": (fence("", ';--8<-- "a.py"', CODE), f'<pre>--8&lt;-- "a.py"\n{CODE}</pre>'),
    "snippet_section_in_code": (fence("py", "# --8<-- [start:gear]", CODE), _PRE),
    "printed_value": ("<pre>{{ theme.nav }}</pre>", '<pre>{ "text": "Home" }</pre>'),
    "code_snippet": ("<<< @/a.py{1}", _PRE, _CODE_FILE),
    "markdown_inclusion": ("<!--@include: ./a.md-->", _P, _PROSE_FILE),
    "shiki_notation": (fence("js", f"{CODE} // [!code ++]"), _PRE),
    "twoslash_note": (fence("ts twoslash", "const a = 1", "// ---cut---", CODE, "// ^?"), _PRE),
    "mdx_code_block": (fence("mdx-code-block", "Mind the **big** gear."), _P),
    "magic_comment": (fence("js", "// highlight-next-line", CODE), _PRE),
    "file_name_comment": (
        fence("js", "// src/gear.js", CODE),
        f"<figure><figcaption>src/gear.js</figcaption>{_PRE}</figure>",
    ),
    "diff_sign": (fence('diff lang="js"', f"+{CODE}"), _PRE),
    "wrapper": (
        '<Tabs>\n  <TabItem\n    value="a">\n    Mind the **big** gear.\n\n    Oil it first.\n  </TabItem>\n</Tabs>',
        f"{_P}<p>Oil it first.",
    ),
    "component": ("<Chart\n  data={[1, 2, 3].map((n) => n > 1)}\n\n  title={some words}\n/>", ""),
    "wrapper_end": (
        "<Box>\n<Box>\nOil it first.\n</Box>\n</Box>\n" + fence("python", CODE),
        f"<p>Oil it first.</p>{_PRE}",
    ),
    "mdx_import": ("import Tabs from '@theme/Tabs';", ""),
    "mdx_export": (
        "export const Mark = ({children}) => {\n  const a = 1;\n\n  return <b>{children} and more</b>;\n};",
        "",
    ),
    "mdx_comment_lines": ("{/*\nnot for any reader\n\nnor is this one\n*/}", ""),
    "jsx_lines": (
        f"Oil it first.\n<div\n  style={{{{ top: 1 }}}}\n>\n{fence('py', CODE)}\n</div>",
        f"<p>Oil it first.</p>{_PRE}",
    ),
    "jsx_paragraph": (
        "<p>Mind the [big](/big/gear/page) gear.</p>",
        '<p>Mind the <a href="/big/gear/page">big</a> gear.',
    ),
}

# These open the post.
OPENINGS = {"notion_properties": ("# On mills\n\nStatus: Published\nTags: wood, water", "<h1>On mills</h1>")}

SAMPLES = {name: Sample(*parts) for name, parts in (INLINE | BLOCKS | OPENINGS).items()}
