"""A tab of Dicecall with no screens: its store, its preferences and what a user does to them."""

from rules.binding import Option
from rules.catalog import KINDS
from tests.state.making import deed, sheet
from ui.state.commands import Act, ChangeVitals, Rolls, Sender
from ui.state.formats.change_records import How
from ui.state.formats.ids import random_id
from ui.state.formats.records import Via, no_origin
from ui.state.importing.preview import preview_import
from ui.state.importing.writing import import_file
from ui.state.late_undo import as_left, undo
from ui.state.log.actions import logged
from ui.state.open_table import has_a_first_call, is_gms, is_seated
from ui.state.play.submit import submit
from ui.state.rolling.draft import Draft
from ui.state.rolling.drafts import draft_of, rollers_for
from ui.state.rolling.form import Form
from ui.state.rolling.prepared import PreparedRoll, prepare_rolls
from ui.state.rolling.targets import offered, toggled
from ui.state.rolling.throwing import throw
from ui.state.sheets.actions import create_example, keep_new_sheets, set_values
from ui.state.storage.actions import ACTIONS, Action, Change
from ui.state.storage.backup import backup_text
from ui.state.storage.collections import COLLECTIONS, LOG, SHEETS, TABLES
from ui.state.storage.database import MemoryDatabase, StorageError
from ui.state.storage.preferences import Preferences
from ui.state.storage.progress import Progress
from ui.state.storage.store import Store
from ui.state.undo import undo_of
from ui.state.upgrading.loading import finish_loading


class Database(MemoryDatabase):
    """Refuses every transaction once it has made `room` more."""

    room = float("inf")

    async def write(self, writes):
        if self.room <= 0:
            raise StorageError("Full.")
        self.room -= 1
        return await super().write(writes)

    def texts(self):
        return {name: dict(rows) for name, rows in self.collections.items() if rows}


class CheckedStore(Store):
    """Holds every action of every test to being a function of its arguments and the records."""

    def do(self, intent):
        action = Action(*intent, random_id(), self.clock())
        shown = repr(action)
        ACTIONS[action.name](rehearsal := Change(self, action), *action.arguments)
        change = self.apply(action)
        assert change.after == rehearsal.after, "It changes something besides the records."
        assert repr(action) == shown, "It changes its arguments."
        return change


class LocalStorage(dict):
    write = dict.__setitem__

    def read(self, key):
        return self.get(key, "")


class File:
    name = "backup.json"

    def __init__(self, content, chunk=1000):
        self.content, self.size, self._chunk = content, len(content), chunk

    async def chunks(self):
        for start in range(0, len(self.content), self._chunk):
            yield self.content[start : start + self._chunk]


class Device:
    def __init__(self, database=None, local=None):
        self.database = database or Database()
        self.local = LocalStorage() if local is None else local
        self.now = 1_700_000_000_000
        self.lost = []
        self.store = CheckedStore(self.database, lambda: self.now, self, finish_loading)
        self.preferences = Preferences(self.local)

    def records_changed(self):
        pass

    def records_saved(self, places):
        pass

    def edit_lost(self, place):
        self.lost.append(place)

    def do(self, intent):
        self.now += 1000
        return self.store.do(intent)

    def undo(self, change):
        done = undo_of(change.journal)
        return self.do(undo(done, as_left(self.store, done)))

    def submit(self, command):
        """As a tap does."""
        tables = (t for t in self.store.all(TABLES) if is_seated(t) or has_a_first_call(t))
        joined = [t["id"] for t in tables if not is_gms(t)]
        return self.do(submit(Sender(table="".join(joined)), command))

    def receive(self, *rolls):
        """As a link that holds these rolls does."""
        new = [{"roll": roll, "origin": no_origin()} for roll in rolls]
        return self.do(submit(Sender(Via.LINK), Rolls(new)))

    def add(self, sheet_id, vital, amount):
        return self.submit(ChangeVitals([sheet_id], How.ADD, vital, amount))

    def harm(self, sheet_id, amount, part="", how=How.HARM):
        done = deed(heal=amount) if how == How.HEAL else deed(amount)
        done["direct"] = how == How.DIRECT_HARM
        return self.submit(Act("", [sheet_id], done, parts={sheet_id: part}))

    async def saved(self):
        await self.store.queue.settled()

    async def reopened(self):
        """After a reload, or in a second tab."""
        await self.saved()
        other = Device(self.database, self.local)
        other.now = self.now
        await other.store.load()
        return other

    async def contents(self):
        """Every record by collection and id. One that cannot be read raises."""
        return {
            name: {key: each.decode(key, text) async for key, text in self.store.scan(name)}
            for name, each in COLLECTIONS.items()
        }

    async def backup(self):
        return "".join([piece async for piece in backup_text(self.store, Progress())]).encode()

    async def preview_import(self, content):
        return await preview_import(self.store, File(content), Progress())

    async def import_file(self, content, replace=(), progress=None):
        file, progress = File(content), progress or Progress()
        return await import_file(self.store, self.preferences, file, list(replace), progress)

    async def restore(self, content):
        found = await self.preview_import(content)
        await self.import_file(content, found.conflicts)
        return found

    def example(self, game):
        return self.do(create_example(game)).id

    def keep(self, game, name, values=(), **more):
        record = sheet(game, name, values, **more)
        self.do(keep_new_sheets([record]))
        return record["id"]

    def creature(self, game, name, values=()):
        return self.keep(game, name, values, creature=True)

    def sheet(self, sheet_id):
        return self.store.get(SHEETS, sheet_id)

    def values(self, sheet_id):
        return self.sheet(sheet_id)["values"]

    def edit(self, sheet_id, values):
        return self.do(set_values(sheet_id, values))

    def entry(self, entry):
        """As it is now."""
        return self.store.get(LOG, entry["id"])

    def ticking(self, form, *sheet_ids):
        for sheet_id in sheet_ids:
            offers = offered(self.store, form.kind, form.texts)
            tick = next(each.tick for each in offers if each.tick.sheet == sheet_id)
            form = toggled(self.store, form, tick)
        return form

    def plan(self, kind, roller="", picks=None, ticks=(), asked=None, **fields):
        """A set-up made from nothing. A pick is a name or an `Option`."""
        form = Form.of(KINDS[kind], [(name, str(text)) for name, text in fields.items()])
        draft = Draft.blank(KINDS[kind]).with_form(form.without(form.texts))
        draft = draft.with_texts(roller, form.texts)
        for key, pick in (picks or {}).items():
            draft = draft.with_pick(roller, key, Option(pick) if isinstance(pick, str) else pick)
        draft = draft.with_form(self.ticking(draft.form, *ticks))
        return PreparedRoll(self.store, draft, self.sheet(roller), asked)

    def plans(self, kind):
        """What the roll screen would roll now."""
        draft = draft_of(self.preferences, KINDS[kind])
        return prepare_rolls(self.store, draft, rollers_for(self.preferences, self.store, draft))

    def log(self, thrown):
        (key,) = logged(self.submit(Rolls([thrown])))
        return self.store.get(LOG, key)

    def roll(self, kind, faces=None, roller="", picks=None, ticks=(), who="", **fields):
        player = {"id": "p", "name": who} if who else None
        plan = self.plan(kind, roller, picks, ticks, **fields)
        return self.log(throw(plan, faces, player=player))
