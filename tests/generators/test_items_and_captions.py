"""Markdown whose lines are laid out in ways that CommonMark does not expect."""

from tests.support.comparing import found


def test_a_fence_that_is_level_with_its_items_marker_in_a_tab_belongs_to_the_item():
    source = '=== "Mill"\n\n    1. Oil the gear\n    ```\n    oil gear\n    ```\n    2. Turn the `wheel`\n'
    shown = "<p>Mill</p><ol><li>Oil the gear{}<li>Turn the <code>wheel</code></ol>"
    assert found(source, shown.format("<pre>oil gear</pre>"), dialect="mkdocs") == []
    assert found(source, shown.format(""), dialect="mkdocs") == [("missing_code", 4)]


def test_attributes_may_follow_a_picture_whose_alt_text_has_several_lines():
    source = 'See the gear.\n\n![\n  A gear\n](gear.png){class="round" width="85%"}\n'
    assert found(source, "<p>See the gear.</p><p><img src=gear.png alt='A gear'></p>", dialect="quarto") == []
