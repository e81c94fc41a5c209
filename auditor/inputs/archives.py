"""Reads zip and XML files within limits. Word, Excel and LibreOffice files are zip files of XML."""

import io
import zlib
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from lxml import etree

from auditor.errors import InputError

# A calendar of 10,000 rows, or a book of 500 pages, unpacks to about 10 MB of XML.
MAX_XML_BYTES = 40_000_000
MAX_ELEMENTS = 1_000_000
MAX_MEMBERS = 10_000
_OLD_OFFICE_FILE = b"\xd0\xcf\x11\xe0"  # An .xls or a .doc starts so, and so does any Office file with a password.


def parse_xml(data: bytes, name: str | Path) -> etree._Element:
    """Parses XML without expanding entities or reading other files. libxml2 refuses more than 256 levels."""
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
    try:
        root = etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        if "Excessive depth" in error.msg:
            raise InputError(f"{name}: is nested more than the limit of 256 levels deep. Flatten it.") from None
        raise InputError(f"{name}: is not valid XML ({error.msg}). Save or export it again.") from None
    if root.getroottree().docinfo.doctype:  # type: ignore[union-attr]
        raise InputError(f"{name}: has a DOCTYPE, which could define entities. Save or export it again without one.")
    return root


def read_xml_members(
    data: bytes, path: str | Path, kind: str, endings: tuple[str, ...] = (".xml", ".rels")
) -> dict[str, etree._Element]:
    """Returns the XML files in a zip file, by name. Members whose names have other endings are never unpacked."""
    if data.startswith(_OLD_OFFICE_FILE):
        raise InputError(f"{path}: has a password, or an older format. Save it as a plain {kind} file.")
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            if len(archive.infolist()) > MAX_MEMBERS:
                raise InputError(f"{path}: holds more than the limit of {MAX_MEMBERS:,} files. Split it.")
            members = [each for each in archive.infolist() if each.filename.endswith(endings) and each.file_size]
            if sum(each.file_size for each in members) > MAX_XML_BYTES:
                raise InputError(f"{path}: unpacks to more than the limit of {MAX_XML_BYTES // 10**6} MB. Split it.")
            contents = {}
            for each in members:
                with archive.open(each) as member:  # A header may lie about the size, so no more than that is read.
                    contents[each.filename] = member.read(each.file_size)
    # zipfile raises RuntimeError for a member with a password, and ValueError for an offset outside the file.
    except (BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, ValueError, OSError):
        raise damaged(path, kind) from None
    if sum(each.count(b"<") - each.count(b"</") for each in contents.values()) > MAX_ELEMENTS:
        raise InputError(f"{path}: holds more than the limit of {MAX_ELEMENTS:,} XML elements. Split it.")
    return {name: parse_xml(content, f"{path} ({name})") for name, content in contents.items()}


def repacked(members: dict[str, etree._Element]) -> io.BytesIO:
    """Packs these members into a new zip file, so that a library reads only what has passed the limits."""
    packed = io.BytesIO()
    with ZipFile(packed, "w") as archive:
        for name, root in members.items():
            archive.writestr(name, etree.tostring(root, encoding="utf-8"))
    return packed


def damaged(path: str | Path, kind: str) -> InputError:
    return InputError(f"{path}: is damaged, or is not a {kind} file. Open it, and save it as {kind} again.")
