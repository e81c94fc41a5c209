"""Small edits to the HTML that another program made of a source."""

from collections.abc import Iterable

from lxml import etree

from auditor.markup.parser import TooDeepError

Element = etree._Element


def parse_body(html: str) -> Element:
    parser = etree.HTMLParser(huge_tree=True, encoding="utf-8")
    root = etree.fromstring(html.encode(errors="replace") + b"<body>", parser)
    # Past its own limit of depth, libxml2 would leave out the rest of the text and go on.
    if fatal := parser.error_log.filter_from_fatals():
        raise TooDeepError(fatal[0].line)
    return next(root.iter("body"))


def to_html(body: Element) -> str:
    return etree.tostring(body, encoding="unicode", method="html")


def text_of(element: Element) -> str:
    return etree.tostring(element, encoding="unicode", method="text", with_tail=False)


def classes_of(element: Element) -> list[str]:
    return element.get("class", "").split()


def with_class(root: Element, name: str) -> list[Element]:
    return [each for each in root.iter(etree.Element) if name in classes_of(each)]


def empty(element: Element, tag: str = "span") -> None:
    """Turns the element into an empty one. The text that follows it stays."""
    tail = element.tail
    element.clear()
    element.tag, element.tail = tag, tail


def empty_all(elements: Iterable[Element]) -> None:
    for each in list(elements):
        empty(each)


def make_comment(element: Element) -> None:
    """Turns an editor's remark into an HTML comment, which a page should not show."""
    remark = " ".join(" ".join(map(str, element.itertext())).replace("--", "–").split())
    empty(element)
    element.append(etree.Comment(f" {remark} "))
