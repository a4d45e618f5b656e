"""This module reads the text of a chat that an app has exported: as one file, as a zip file, or as a folder."""

import io
import os
import zipfile
from collections.abc import Iterable
from itertools import islice
from pathlib import Path, PurePath

from cardcli.errors import BadInput
from cardcli.limits import MAX_CHAT, MAX_CHAT_FILES
from cardcli.system.files import decode, open_for_reading

# An export of several files also holds pictures and sounds. Only the files with these endings are read.
_TEXT_SUFFIXES = (".txt", ".json", ".html", ".htm", ".csv")
_START_OF_A_ZIP = b"PK\x03\x04"


def read_chat(path: Path) -> str:
    """Return all the text of an exported chat. Raise BadInput if it can't be read, or is past the limit."""
    if os.path.isdir(path):
        return _read_folder(path)
    with open_for_reading(path) as file:
        if file.peek().startswith(_START_OF_A_ZIP):
            return _read_zip(path, file)
        data = file.read(MAX_CHAT + 1)
    check_size(path, len(data))
    return decode(data)


def check_size(source: Path | str, size: int) -> None:
    """Raise BadInput, naming the chat's source, if this much text is past the limit."""
    if size > MAX_CHAT:
        megabytes = MAX_CHAT // 1_000_000
        raise BadInput(f"{source}: The chat is larger than the limit of {megabytes} MB of text. Export fewer days.")


def _read_folder(folder: Path) -> str:
    paths = list(islice(folder.rglob("*"), MAX_CHAT_FILES + 1))
    if len(paths) > MAX_CHAT_FILES:
        raise BadInput(f"{folder}: The folder has more than the limit of {MAX_CHAT_FILES:,} files.")
    names = _text_files_in_order(str(path) for path in paths if os.path.isfile(path))
    check_size(folder, sum(os.path.getsize(name) for name in names))
    texts = []
    for name in names:
        with open_for_reading(Path(name)) as file:
            texts.append(decode(file.read(MAX_CHAT)))
    return "\n".join(texts)


def _read_zip(path: Path, file: io.BufferedReader) -> str:
    try:
        with zipfile.ZipFile(file) as archive:
            names = _text_files_in_order(archive.namelist())
            check_size(path, sum(archive.getinfo(name).file_size for name in names))
            texts = []
            for name in names:
                with archive.open(name) as member:
                    # A size that is given up front keeps a damaged file from unpacking to more than it declares.
                    texts.append(decode(member.read(archive.getinfo(name).file_size)))
    except BadInput:
        raise
    except Exception:  # Damage shows as a dozen kinds of error.
        raise BadInput(f"{path}: The zip file is damaged, or has a password. Unpack it, and name the folder.") from None
    return "\n".join(texts)


def _text_files_in_order(names: Iterable[str]) -> list[str]:
    """Return the names of the text files, folder by folder, with messages2.html before messages10.html."""
    text_names = [name for name in names if name.lower().endswith(_TEXT_SUFFIXES)]
    return sorted(text_names, key=lambda name: (PurePath(name).parent, len(name), name))
