"""What GraphML and GEXF share: a stream of elements, read and written."""

import re
from collections.abc import Callable, Iterator, Mapping
from xml.parsers import expat

from explorer.arrays import Array
from explorer.errors import InputError
from explorer.files import limits
from explorer.files.draft import Draft, DraftValues
from explorer.files.encodings import decode
from explorer.files.text import quoted
from explorer.files.values import steps
from explorer.graph.columns import as_text, is_text
from explorer.work import Progress, Work

Attributes = dict[str, str]
Closer = Callable[[str], None]  # given the text inside the element
Opener = Callable[[Attributes], Closer | None]

_ESCAPES = str.maketrans(
    {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", **{c: f"&#{ord(c)};" for c in "\t\n\r"}}
)
_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_DECLARATION = re.compile(rb"""<\?xml[^>]*?\sencoding\s*=\s*["']([\w.-]+)""")
_TRUTHS = {"true": "true", "1": "true", "false": "false", "0": "false"}


class XmlReader:
    """Subclasses say what to do at each element; the values go to the open node or edge."""

    def __init__(self) -> None:
        self.draft = Draft()
        self.values: DraftValues | None = None
        self.row = 0
        self._outer: list[tuple[DraftValues | None, int]] = []

    def parse(self, content: bytes, openers: Mapping[str, Opener]) -> Work[None]:
        """Prefixes are ignored, since programs disagree on the namespaces or leave them out."""
        declared = _DECLARATION.match(content)
        # expat knows few encodings. A declaration that reads as ASCII is not UTF-16 either.
        if declared and not declared[1].lower().startswith(b"utf"):
            content = decode(content, declared[1].decode()).encode(errors="replace")
        parser = expat.ParserCreate("UTF-8" if declared else None)
        closers: list[Closer | None] = []
        text: list[str] = []

        def start(tag: str, attributes: Attributes) -> None:
            opener = openers.get(tag) or openers.get(tag.rpartition(":")[2])
            if len(closers) >= limits.MOST_NESTING:
                limits.check_nesting(len(closers) + 1)
            try:
                closers.append(opener(attributes) if opener else None)
            except KeyError as error:
                raise InputError(f"<{tag}> has no attribute {error}.") from error
            # An element that holds others, such as yEd's label, keeps the text before them.
            if opener:
                text.clear()

        def end(_: str) -> None:
            if closer := closers.pop():
                closer("".join(text))
                text.clear()

        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = start, end
        parser.CharacterDataHandler = text.append
        parser.EntityDeclHandler = _refuse_entities
        try:
            for step in steps(len(content), 2**17):
                parser.Parse(content[step], step.stop >= len(content))
                yield Progress("Reading nodes and edges", step.start / max(len(content), 1))
        except expat.ExpatError as error:
            cause = expat.ErrorString(error.code)
            at = parser.ErrorByteIndex
            if cause == expat.errors.XML_ERROR_INVALID_TOKEN and not content[at : at + 2].isascii():
                cause = "a character is in another encoding; save the file as UTF-8"
            raise InputError(f"line {error.lineno}: this is broken XML ({cause}).") from error
        except (ValueError, LookupError) as error:  # ours, or an encoding that expat lacks
            raise InputError(f"line {parser.CurrentLineNumber}: {error}") from error

    def enter(self, values: DraftValues | None = None, row: int = 0) -> Closer:
        """What the element holds is about this row, or about nothing, until it closes."""
        self._outer.append((self.values, self.row))
        self.values, self.row = values, row
        return self.leave

    def leave(self, _: str) -> None:
        self.values, self.row = self._outer.pop()

    def put(self, name: str, value: str) -> None:
        if self.values is not None:
            self.values.put(self.row, name, value)


def _refuse_entities(*_: object) -> None:
    raise InputError("it declares XML entities, which a graph file has no use for.")


def truth(text: str) -> str:
    """One spelling for a value that is declared boolean."""
    return _TRUTHS.get(text.strip().lower(), text)


def escaped(text: str) -> str:
    if _FORBIDDEN.search(text):
        raise InputError(f"{quoted(text)} holds a control character, which XML cannot store.")
    return text.translate(_ESCAPES)


def xml_type(column: Array) -> str:
    return "string" if is_text(column) else "double"


def rows_of(*columns: Array) -> Iterator[tuple[str, ...]]:
    """The columns' values row by row, escaped."""
    for step in steps(len(columns[0]), 2**10):
        yield from zip(*(map(escaped, as_text(c[step]).tolist()) for c in columns), strict=True)
