"""One file of a set, line by line or as numbers. An error names the file."""

from collections.abc import Callable

from explorer.arrays import Floats
from explorer.files.encodings import decode
from explorer.files.members import Member, blaming
from explorer.files.text import each_line, read_numbers
from explorer.work import Work


def each_line_of(member: Member, take: Callable[[str], None]) -> Work[None]:
    with blaming(member.path.name):
        yield from each_line(decode((yield from member.read())), take)


def numbers_of_file(member: Member, mend: Callable[[str], str] = str) -> Work[Floats]:
    with blaming(member.path.name):
        return (yield from read_numbers(mend(decode((yield from member.read())))))
