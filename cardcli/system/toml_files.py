"""TOML as people really write it, and for them to start from."""

import json
import re
import tomllib
from pathlib import Path

from cardcli.drawing.words import quoted
from cardcli.errors import BadInput
from cardcli.system.files import read_file

MAX_LINE = 1000

_IN_A_LINE = 8  # items of a list
_KEY = r"""^([\w"' \t.-]+=[ \t]*)"""
_BOOLEAN = re.compile(_KEY + r"(true|false)\b", re.IGNORECASE | re.MULTILINE)
_PATH = re.compile(_KEY + r'"([A-Za-z]:\\[^"\n]*|[^"\n]*\.\w+)"', re.MULTILINE)
_MEANT_ESCAPE = re.compile(r"\\(\\|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8})")


def read_toml(path: Path) -> dict[str, object]:
    return read_file(path, _parse)


def _as_pasted(path: re.Match[str]) -> str:
    r"""A path holds no line break or tab, so `"D:\rules\new.toml"` means its backslashes."""
    is_pasted = "\\" in _MEANT_ESCAPE.sub("", path[2])
    return path[1] + '"' + path[2].replace("\\", "\\\\") + '"' if is_pasted else path[0]


def _parse(text: str) -> dict[str, object]:
    """With its keys in lower case, `-` read as `_`, and true and false in any case."""
    # The parser is quadratic in the depth of a dotted key, so depth is limited through length.
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) > MAX_LINE and not line.lstrip().startswith("#"):
            raise BadInput(f"Line {number} is longer than the limit of {MAX_LINE:,} characters.")
    text = _BOOLEAN.sub(lambda match: match[1] + match[2].lower(), text.replace("\xa0", " "))
    try:
        return _plain_keys(tomllib.loads(_PATH.sub(_as_pasted, text)))
    except tomllib.TOMLDecodeError as error:
        advice = 'Write each line as key = 3 or key = "word", in straight quotes.'
        if re.search(r'"[^"\n]*\\', text):
            advice += " Text with a backslash goes in 'single quotes'."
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
        plain[name] = _within(value)
    return plain


def _within(value: object) -> object:
    if isinstance(value, list):
        return list(map(_within, value))
    return _plain_keys(value) if isinstance(value, dict) else value


def as_toml(key: str, value: object) -> list[str]:
    """The lines for a plain value, a list of them, a table of those, or a list of such tables."""
    if isinstance(value, dict):
        return [f"[{key}]", *(line for pair in value.items() for line in as_toml(*pair))]
    if isinstance(value, list) and any(isinstance(each, dict) for each in value):
        return [line for each in value for line in ("", *as_toml(f"[{key}]", each))][1:]
    key = key if key.isascii() else f'"{key}"'
    if isinstance(value, list) and len(value) > _IN_A_LINE:
        return [f"{key} = [", *(f"    {json.dumps(each)}," for each in value), "]"]
    return [f"{key} = {json.dumps(value, ensure_ascii=False)}"]
