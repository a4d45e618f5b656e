"""This module finds the duel codes in a whole chat, which may be plain text, or an export in JSON, HTML or CSV.

It knows no app's format, and needs none: a code holds its player's name and game, and its checksum tells it from the
rest of the text.
"""

import re
from typing import NamedTuple

from cardcli.saves.code_format import VERSION
from cardcli.saves.code_likeness import LikelyCode
from cardcli.saves.code_search import ends_like_a_code, known_and_likely_codes

# A code that was copied from a narrow window has a line break in it. An export writes that as \n or <br>, whose letters
# would be taken for a part of the code.
_MARKUP = re.compile(
    r"""
      \\ (?: [nrt] | u[0-9A-Fa-f]{4} )             # an escape in JSON
    | & \#? \w{2,8} ;                              # an entity in HTML
    | </? [A-Za-z]\w{0,9} \s*+ /? >                # a bare tag in HTML
    | < [A-Za-z]\w{0,9} \s++ [\w-]++ = [^<>]*+ >   # a tag with attributes, such as <a href="...">
    """,
    re.VERBOSE,
)

# The numbers of parcels and bank accounts have such a run of digits. Hardly any code has.
_LONG_NUMBER = re.compile("[0-9]{10}")

# Anything shorter that follows the words "cardcli duel" is more likely to be talk, or the time of the next message.
_SHORTEST_DAMAGED_CODE = 8


class ChatCodes(NamedTuple):
    """ChatCodes holds the codes of a chat. One that is repeated, as in a quotation, counts once."""

    codes: list[str]  # These have the right checksum, and are in the order in which they were first met.
    damaged_count: int  # This many others are damaged or cut short, or come from a later release.


def search_chat(chat: str) -> ChatCodes:
    """Find all the codes in a chat, and count the damaged ones."""
    found, likely = known_and_likely_codes(_MARKUP.sub(" ", chat))
    damaged = {code.text.upper() for code in likely if _was_meant_as_a_code(code)}
    return ChatCodes(list(dict.fromkeys(code for _, code in found)), len(damaged))


def _was_meant_as_a_code(likely: LikelyCode) -> bool:
    """Tell a damaged code from the other jumbles of letters and digits in a chat, such as ids and parts of links."""
    if len(likely.text) < _SHORTEST_DAMAGED_CODE:
        return False
    if likely.is_announced:  # It follows the words "cardcli duel".
        return True
    if _LONG_NUMBER.search(likely.text):
        return False
    return likely.text.startswith(VERSION) or ends_like_a_code(likely.text)
