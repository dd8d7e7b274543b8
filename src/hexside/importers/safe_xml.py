"""XML from a stranger: no entities, nothing fetched, and only so deep and so long."""

from typing import IO
from xml.etree.ElementTree import Element, ParseError, TreeBuilder

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from hexside.core.errors import InputError
from hexside.importers import limits
from hexside.importers.limits import Allowance, OverLimitError

_CHUNK = 4 * limits.MIB


class _Builder(TreeBuilder):
    def __init__(self) -> None:
        super().__init__()
        self._depth = 0
        self._elements = Allowance(limits.MAX_XML_ELEMENTS, "XML elements")

    def start(self, tag: str, attributes: dict[str, str], /) -> Element:
        self._elements.spend()
        self._depth += 1
        if self._depth > limits.MAX_XML_DEPTH:
            raise OverLimitError(
                f"it is nested deeper than the limit of {limits.MAX_XML_DEPTH} levels."
            )
        return super().start(tag, attributes)

    def end(self, tag: str, /) -> Element:
        self._depth -= 1
        return super().end(tag)


def parse_xml(stream: IO[bytes]) -> Element:
    """Old tools wrote Windows' Western code page and called it UTF-8, so that is tried too."""
    problems = []
    for encoding in (None, "iso-8859-1"):
        try:
            stream.seek(0)
            return _parse(stream, encoding)
        except DefusedXmlException:
            raise InputError(
                "it declares XML entities or defaults, which are refused. Remove its DOCTYPE."
            ) from None
        except InputError:
            raise
        except (ParseError, ValueError, LookupError) as error:
            problems.append(error)
    raise InputError(f"it is not sound XML: {problems[0]}.")


def _parse(stream: IO[bytes], encoding: str | None) -> Element:
    parser = DefusedXMLParser(target=_Builder(), encoding=encoding)
    # A long default, copied into every element, swells a file just as an entity does.
    parser.parser.AttlistDeclHandler = _refuse
    while chunk := stream.read(_CHUNK):
        parser.feed(chunk)
    root: Element = parser.close()
    return root


def _refuse(*declaration: object) -> None:
    raise DefusedXmlException
