"""The last part of loading the store. The code that upgrades is loaded only if there is a need."""

from ui.state.storage.store import Store


async def finish_loading(store: Store) -> None:
    if places := [place for place in store.outdated() if place not in store.damaged]:
        from ui.state.upgrading.upgrade import roll_ids_in, upgrade_records

        ids = roll_ids_in(store, places)
        await store.find_rolls(lambda key, text: key in ids or key[-6:] in ids or key[-4:] in ids)
        store.damaged.update(store.do(upgrade_records()).results)
