"""This module reads TOML while forgiving the usual slips, and writes TOML for people to edit."""

import json
import re
import tomllib
from pathlib import Path

from cardcli.drawing.words import quoted
from cardcli.errors import BadInput
from cardcli.system.files import read_file

_MAX_LINE_LENGTH = 1000
_MAX_ITEMS_ON_ONE_LINE = 8  # A longer list is written with a line for each item.

# This matches a line from its start up to its value: the key, the equals sign and any spaces.
_BEFORE_VALUE = r"""^(?P<before>[\w"' \t.-]+=[ \t]*)"""

_BOOLEAN_LINE = re.compile(_BEFORE_VALUE + r"(?P<boolean>true|false)\b", re.IGNORECASE | re.MULTILINE)

# A value in double quotes is taken for a path if it starts with a drive, such as C:\, or ends in a suffix.
_PATH_LINE = re.compile(_BEFORE_VALUE + r'"(?P<path>[A-Za-z]:\\[^"\n]*|[^"\n]*\.\w+)"', re.MULTILINE)

# Only these escapes make sense in a path: a doubled backslash, and the number of a Unicode character.
_DELIBERATE_ESCAPE = re.compile(r"\\(\\|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8})")


def read_toml(path: Path) -> dict[str, object]:
    """Read a TOML file that a person wrote, or raise BadInput.

    Keys are returned in lower case, with `_` for `-`. The file may have true and false in any case, no-break spaces,
    and Windows paths whose backslashes are not escaped.
    """
    return read_file(path, _parse)


def _parse(text: str) -> dict[str, object]:
    _check_line_lengths(text)
    text = text.replace("\N{NO-BREAK SPACE}", " ")
    text = _BOOLEAN_LINE.sub(_lower_case_boolean, text)
    try:
        table = tomllib.loads(_PATH_LINE.sub(_escape_pasted_path, text))
        return _normalise_keys(table)
    except tomllib.TOMLDecodeError as error:
        raise BadInput(_explain_syntax_error(error, text)) from None
    except BadInput:  # This is a ValueError too, but its message is already fit to show.
        raise
    except (RecursionError, ValueError):
        raise BadInput("The file is nested too deeply, or holds too long a number.") from None


def _check_line_lengths(text: str) -> None:
    """Refuse a very long line. The parser's time is quadratic in the depth of a dotted key, and this limits that."""
    for number, line in enumerate(text.split("\n"), 1):
        is_comment = line.lstrip().startswith("#")
        if len(line) > _MAX_LINE_LENGTH and not is_comment:
            raise BadInput(f"Line {number} is longer than the limit of {_MAX_LINE_LENGTH:,} characters.")


def _lower_case_boolean(line: re.Match[str]) -> str:
    return line["before"] + line["boolean"].lower()


def _escape_pasted_path(line: re.Match[str]) -> str:
    r"""Double the backslashes in a path that was pasted as it stood.

    A path holds no line break or tab, so the backslashes in "D:\rules\new.toml" can only be meant as themselves.
    """
    has_bare_backslash = "\\" in _DELIBERATE_ESCAPE.sub("", line["path"])
    if not has_bare_backslash:
        return line.group()
    escaped_path = line["path"].replace("\\", "\\\\")
    return f'{line["before"]}"{escaped_path}"'


def _explain_syntax_error(error: tomllib.TOMLDecodeError, text: str) -> str:
    sentences = [f"This is not TOML: {error}.", 'Write each line as key = 3 or key = "word", in straight quotes.']
    has_backslash_after_quote = re.search(r'"[^"\n]*\\', text)
    if has_backslash_after_quote:
        sentences.append("Text with a backslash goes in 'single quotes'.")
    return " ".join(sentences)


def _normalise_keys(table: dict[str, object]) -> dict[str, object]:
    """Return a table with its keys, at every depth, in lower case and with `_` for `-`."""
    normalised: dict[str, object] = {}
    for key, value in table.items():
        name = key.strip().lower().replace("-", "_")
        if name in normalised:
            raise BadInput(f"The key {quoted(name)} is given twice.")
        normalised[name] = _normalise_keys_inside(value)
    return normalised


def _normalise_keys_inside(value: object) -> object:
    if isinstance(value, dict):
        return _normalise_keys(value)
    if isinstance(value, list):
        return list(map(_normalise_keys_inside, value))
    return value


def as_toml(key: str, value: object) -> list[str]:
    """Return the lines of TOML that give a key this value.

    The value may be a simple one, a list of simple values, a table of either of those, or a list of such tables.
    """
    if isinstance(value, dict):
        return _table_lines(f"[{key}]", value)
    if isinstance(value, list) and any(isinstance(item, dict) for item in value):
        lines: list[str] = []
        for table in value:
            if lines:
                lines.append("")
            lines.extend(_table_lines(f"[[{key}]]", table))
        return lines
    return _assignment_lines(key, value)


def _table_lines(heading: str, table: dict[str, object]) -> list[str]:
    lines = [heading]
    for key, value in table.items():
        lines.extend(_assignment_lines(key, value))
    return lines


def _assignment_lines(key: str, value: object) -> list[str]:
    """Write `key = value` for a simple value or a list of them. JSON spells these in the same way as TOML."""
    if not key.isascii():
        key = f'"{key}"'
    if isinstance(value, list) and len(value) > _MAX_ITEMS_ON_ONE_LINE:
        item_lines = [f"    {json.dumps(item)}," for item in value]
        return [f"{key} = [", *item_lines, "]"]
    return [f"{key} = {json.dumps(value, ensure_ascii=False)}"]
