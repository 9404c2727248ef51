"""Reading and updating a `.env` file, however an editor or a shell saved it."""

import codecs
import io
import os
import re
import tempfile
from pathlib import Path

from dotenv.parser import Binding, parse_stream

_BACKSLASH = "\0"  # stands in while parsing, or "C:\new" would get a line break
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",  # ahead of UTF-16, whose mark it starts with
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


class UnreadableLine(Exception):
    """A line is neither a setting nor a comment. Its text is left out, since it may be the token."""

    def __init__(self, number: int) -> None:
        super().__init__(f"line {number} is not NAME=value")
        self.number = number


def read_values(path: Path) -> dict[str, str]:
    """Return the values that are not empty, by lower-case name. A missing file has none."""
    values = {}
    for entry in _entries(path):
        if entry.error or (entry.key and entry.value is None):
            written = entry.original.string
            raise UnreadableLine(entry.original.line + written.removesuffix(written.lstrip()).count("\n"))
        if entry.key and (value := (entry.value or "").strip()):
            values[entry.key.lower()] = value.replace(_BACKSLASH, "\\")
    return values


def write_value(path: Path, name: str, value: str) -> None:
    """Set one value and keep the other lines, in a UTF-8 file that only its owner can read."""
    line, text = f"{name}={value}\n", ""
    for entry in _entries(path):
        written = entry.original.string.replace(_BACKSLASH, "\\")
        if (entry.key or "").lower() == name.lower():
            text, line = text + written.removesuffix(written.lstrip()) + line, ""
        else:
            text += written.removesuffix("\n") + "\n"
    target = path.resolve()
    # mkstemp's file is private from the start, and a failed write leaves the old file whole.
    descriptor, draft = tempfile.mkstemp(dir=target.parent, prefix=target.name)
    try:
        with os.fdopen(descriptor, "w", encoding="utf-8") as file:
            file.write(text + line)
        Path(draft).replace(target)
    finally:
        Path(draft).unlink(missing_ok=True)


def _entries(path: Path) -> list[Binding]:
    if not path.is_file():  # `.env` is also a common name for a virtual environment
        return []
    text = re.sub("[\0\ufeff\u200b]", "", _decode(path.read_bytes()))
    text = re.sub(r"\r\n?", "\n", text).replace("\\", _BACKSLASH)
    return list(parse_stream(io.StringIO(text)))


def _decode(saved: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if saved.startswith(mark):
            return saved.decode(encoding, errors="replace")
    saved = saved.replace(b"\0", b"")  # PowerShell's `>>` appends UTF-16 with no mark
    try:
        return saved.decode()
    except UnicodeDecodeError:
        return saved.decode("cp1252", errors="replace")
