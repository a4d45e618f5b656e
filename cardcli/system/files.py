"""Reading text and TOML files as people really save them."""

import codecs
import os.path
import re
from pathlib import Path
from typing import Any

from cardcli.drawing.words import quoted
from cardcli.errors import BadInput

MAX_BYTES = 64 * 1024
MAX_TOML_LINE = 1000

_BOOLEAN = re.compile(r"""^([\w"' \t.-]+=[ \t]*)(true|false)\b""", re.IGNORECASE | re.MULTILINE)


def user_path(text: str) -> Path:
    return Path(os.path.expanduser(text) if "\0" not in text else text)


def names_a_file(text: str) -> bool:
    """Whether a word that could also be a name is meant as a path."""
    return any(mark in text for mark in "./\\") or os.path.exists(text)


def read_bytes(path: Path, limit: int = MAX_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except (OSError, ValueError) as error:
        raise BadInput(f"{path}: {getattr(error, 'strerror', None) or error}.") from None
    if len(data) > limit:
        raise BadInput(f"{path}: The file is larger than the limit of {limit // 1024:,} KiB.")
    return data


def encoding_of(data: bytes) -> str:
    """Notepad and PowerShell write UTF-16, which shows in a byte-order mark or in a zero byte."""
    if data.startswith(codecs.BOM_UTF16_LE) or (data[1:2] == b"\0" and data[:1] != b"\0"):
        return "utf-16-le"
    if data.startswith(codecs.BOM_UTF16_BE) or (data[:1] == b"\0" and data[1:2] != b"\0"):
        return "utf-16-be"
    return "utf-8"


def decode(data: bytes) -> str:
    """Text with plain line ends and no byte-order mark. What is not UTF is taken as Windows-1252."""
    encoding = encoding_of(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        fallback = "cp1252" if encoding == "utf-8" and not data.startswith(codecs.BOM_UTF8) else encoding
        text = data.decode(fallback, "replace")
    return text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path) -> str:
    return decode(read_bytes(path))


def read_toml(path: Path) -> dict[str, Any]:
    text = read_text(path)
    try:
        return parse_toml(text)
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from None


def parse_toml(text: str) -> dict[str, Any]:
    """TOML with its keys in lower case, `-` read as `_`, and true and false in any case."""
    import tomllib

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


def _plain_keys(table: dict[str, Any]) -> dict[str, Any]:
    plain: dict[str, Any] = {}
    for key, value in table.items():
        name = key.strip().lower().replace("-", "_")
        if name in plain:
            raise BadInput(f"The key {quoted(name)} is given twice.")
        plain[name] = _plain_keys(value) if isinstance(value, dict) else value
    return plain
