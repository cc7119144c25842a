"""Models of what chats and e-mail do to a message. No real chat app was tried."""

import re
import textwrap

import pytest
from linkify_it import LinkifyIt

from ui.state.formats.finding import find_links
from ui.state.formats.links import read_link
from ui.state.formats.parts import length, read_part
from ui.state.formats.untrusted import Refused
from ui.state.link_parts import gather
from ui.state.storage.preferences import Preferences

_LINKIFY = LinkifyIt()


def tapped(message):
    """The fragment that a tap opens. iMessage and Signal link no run of 301 letters and digits."""
    assert length(message) <= 2000, "Discord makes a file of it."
    assert not re.search("[0-9A-Za-z]{251}", message)
    (link,) = (each.url for each in _LINKIFY.match(message) if "#" in each.url)
    return link.partition("#")[2]


def cut_short(message):
    """As Signal on Android shows it until Read more is tapped."""
    return message[:1000]


def _expect_the_remedy_if_cut(message):
    shown = cut_short(message)
    for fragment in find_links(shown) if shown != message else ():
        with pytest.raises(Refused, match="Read more"):
            read_part(fragment) or read_link(fragment)


def by_email(message, width=72):
    """Wrapped, quoted in a reply, and with a signature under it."""
    lines = [part for line in message.splitlines() for part in textwrap.wrap(line, width)]
    return "On Monday the GM wrote:\r\n" + "".join(f"> {e}\r\n" for e in lines) + "> Sent by phone"


class Reader:
    """Takes messages out of a chat in one of the ways that people do."""

    def __init__(self):
        self._stored = {}
        self.missing = []

    def read(self, key):
        return self._stored.get(key, "")

    def write(self, key, text):
        self._stored[key] = text

    def opens(self, *fragments):
        whole, self.missing = gather(Preferences(self), fragments)
        return whole

    def takes(self, messages, chance):
        """Returns the whole links."""
        messages = chance.sample(messages, len(messages))
        match chance.randrange(3):
            case 0:
                for each in messages:
                    _expect_the_remedy_if_cut(each)
                return [link for each in messages for link in self.opens(tapped(each))]
            case 1:
                return self.opens(*find_links("\n".join(map(by_email, messages))))
        return self.opens(*find_links("".join(f'[20:01] "{e}"\u200e!\nlol\n' for e in messages)))


def prose(chance, size):
    letters = "".join(chance.choices("etaoin shrdlu cmfwyp", k=size))
    return f"A{letters[1:-1]}."
