"""A device with no browser: history, timers, clipboard and files are plain lists."""

from itertools import count

ORIGIN = "https://table.test/#"


async def _answer(value):
    return value


class MadeFile:
    def __init__(self, device, name, content):
        self.device, self.name, self.content, self.size = device, name, content, len(content)

    def download(self):
        self.device.downloads.append(self)

    def can_share(self):
        return False

    async def text(self):
        return self.content

    async def chunks(self):
        yield self.content.encode()


class FakeDevice:
    def __init__(self):
        self.history, self.timers, self.reports = [["", ""]], [], []
        self.shared, self.copied, self.downloads, self.local = [], [], [], {}
        self.heard, self.felt = [], []
        self.shares, self.copies, self.still = True, True, True
        self._times = count(1_800_000_000_000)

    def relays(self):
        return []

    def fragment(self):
        return self.history[-1][0]

    def entry_memory(self):
        return self.history[-1][1]

    def show_fragment(self, text, memory="", new_entry=False):
        if new_entry and text != self.fragment():
            self.history.append([])
        self.history[-1] = [text, memory]

    def address_of(self, text):
        return ORIGIN + text

    def opens_only_here(self):
        return False

    def focus(self, selector):
        self.focused = selector

    def prefers_stillness(self):
        return self.still

    def report(self, text):
        self.reports.append(text)

    def now(self):
        return next(self._times)

    def written(self, time):
        return "Today"

    def day(self, time):
        return "An earlier day"

    def today(self):
        return "2027-01-15"

    def later(self, seconds, command):
        self.timers.append((seconds, command))

    def copy(self, text):
        self.copied.append(text)
        return _answer(self.copies)

    def share(self, text):
        self.shared.append(text)
        return _answer(self.shares)

    def has_share_sheet(self):
        return True

    def is_handheld(self):
        return True

    async def make(self, name, media_type, pieces):
        return MadeFile(self, name, "".join([piece async for piece in pieces]))

    async def ask_to_persist(self):
        return False

    async def load_library(self, name):
        pass

    def can_vibrate(self):
        return False

    def rattle(self):
        self.heard.append("dice")

    def chime(self, notes):
        self.heard.append(notes)

    def vibrate(self, pattern):
        self.felt.append(pattern)

    def read(self, key):
        return self.local.get(key, "")

    def write(self, key, text):
        self.local[key] = text
