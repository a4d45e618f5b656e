"""Reading text and TOML files as people really save them, and replacing a file whole."""

import codecs
import contextlib
import json
import os
import re
import tomllib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeVar

from cardcli.drawing.words import printable, quoted
from cardcli.errors import BadInput
from cardcli.limits import MAX_FILE

MAX_TOML_LINE = 1000

_BOOLEAN = re.compile(r"""^([\w"' \t.-]+=[ \t]*)(true|false)\b""", re.IGNORECASE | re.MULTILINE)


Read = TypeVar("Read")


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


_AS_WINDOWS_1252 = "cardcli.cp1252"  # what Notepad saves as "ANSI"
codecs.register_error(_AS_WINDOWS_1252, _as_windows_1252)


def user_path(text: str) -> Path:
    return Path(os.path.expanduser(text) if "\0" not in text else text)


def names_a_file(text: str) -> bool:
    """Whether a word that could also be a name is meant as a path."""
    return any(mark in text for mark in "./\\") or os.path.exists(text)


def read_bytes(path: Path, limit: int = MAX_FILE) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except (OSError, ValueError) as error:
        raise BadInput(f"{path}: {getattr(error, 'strerror', None) or error}.") from None
    if len(data) > limit:
        raise BadInput(f"{path}: The file is larger than the limit of {limit // 1024:,} KiB.")
    return data


def decode(data: bytes) -> str:
    """Text with plain line ends and no byte-order mark.

    json's detector goes by the first bytes alone, so it tells the UTFs apart in any file that begins with ASCII or
    a byte-order mark. The statistical detectors misread short files, even some in UTF-8.
    """
    text = data.decode(json.detect_encoding(data), _AS_WINDOWS_1252)
    return text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def read_file(path: Path, parse: Callable[[str], Read], name: str | None = None) -> Read:
    """A fault in the text is reported with the file's name."""
    text = decode(read_bytes(path))
    try:
        return parse(text)
    except BadInput as error:
        raise BadInput(f"{name or path}: {error}") from None


def read_text_or_file(source: str, parse: Callable[[str], Read]) -> Read:
    """What the file at `source` holds, or else `source` itself."""
    path = user_path(source)
    if os.path.exists(path) or re.fullmatch(r"[^#\n]*\.\w+", source[-200:]):
        return read_file(path, parse, source)
    try:
        return parse(source)
    except BadInput as error:
        if len(source) <= 200 and re.search(r"[^\s/]/[^\s/]|\\|^\S+$", source):  # it may be meant as a path
            raise BadInput(f"{printable(source)}: No such file. Read as text instead: {error}") from None
        raise


def read_toml(path: Path) -> dict[str, object]:
    return read_file(path, _parse_toml)


def _parse_toml(text: str) -> dict[str, object]:
    """TOML with its keys in lower case, `-` read as `_`, and true and false in any case."""
    # The parser is quadratic in the depth of a dotted key, so depth is limited through length.
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) > MAX_TOML_LINE and not line.lstrip().startswith("#"):
            raise BadInput(f"Line {number} is longer than the limit of {MAX_TOML_LINE:,} characters.")
    text = _BOOLEAN.sub(lambda match: match[1] + match[2].lower(), text.replace("\xa0", " "))
    try:
        return _plain_keys(tomllib.loads(text))
    except tomllib.TOMLDecodeError as error:
        advice = 'Write each line as key = 3 or key = "word", in straight quotes.'
        raise BadInput(f"This is not TOML: {error}. {advice}") from None
    except (RecursionError, ValueError) as error:
        if isinstance(error, BadInput):
            raise
        raise BadInput("The file is nested too deeply, or holds too long a number.") from None


def _plain_keys(section: dict[str, object]) -> dict[str, object]:
    plain: dict[str, object] = {}
    for key, value in section.items():
        name = key.strip().lower().replace("-", "_")
        if name in plain:
            raise BadInput(f"The key {quoted(name)} is given twice.")
        plain[name] = _plain_keys(value) if isinstance(value, dict) else value
    return plain


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A draft to write, which takes the file's place only if the block ends well."""
    draft = path.with_name(f"{path.name}.{os.getpid()}.part")
    try:
        yield draft
        draft.replace(path)
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()
