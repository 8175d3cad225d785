"""XML from anywhere: no entity is expanded and nothing is fetched."""

from lxml import etree

from data.errors import UnreadableFileError

Element = etree._Element


def read_xml(content: bytes, encoding: str | None = None) -> Element:
    parser = etree.XMLParser(
        encoding=encoding, resolve_entities=False, no_network=True, remove_comments=True
    )
    try:
        root = etree.fromstring(content, parser)
    except etree.XMLSyntaxError as error:
        raise UnreadableFileError(f"its XML is malformed or cut short: {error.msg}") from error
    if root.getroottree().docinfo.internalDTD is not None:
        raise UnreadableFileError("its XML has a DOCTYPE, which no supported document has")
    return root
