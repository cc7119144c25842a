"""The last part of loading the store. The code that upgrades is loaded only if there is a need."""

from ui.state.storage.collections import FIGHTS, RETIRED, TABLES
from ui.state.storage.database import Place
from ui.state.storage.records import Records
from ui.state.storage.store import Store


def outdated(records: Records) -> list[Place]:
    """The stored records that hold things which are now kept as requests or history."""
    return [
        Place(name, key)
        for name in (*RETIRED, FIGHTS.name, TABLES.name)
        for key, text in records.texts(name).items()
        if name in RETIRED or text.startswith('{"format":1,')
    ]


async def finish_loading(store: Store) -> None:
    if places := [place for place in outdated(store) if place not in store.damaged]:
        from ui.state.play.upgrading import roll_ids_in, upgrade_records

        ids = roll_ids_in(store, places)
        await store.find_rolls(lambda key, text: key[-6:] in ids or key[-4:] in ids)
        store.damaged.update(store.do(upgrade_records()).results)
