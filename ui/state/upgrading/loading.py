"""The last part of loading the store. The code that upgrades is loaded only if there is a need."""

from ui.state.storage.store import Store


async def finish_loading(store: Store) -> None:
    if not store.damaged.issuperset(store.outdated()):
        from ui.state.upgrading.upgrade import roll_ids_in, upgrade_records

        await store.read_everything()
        ids = roll_ids_in(store, set(store.outdated()) - store.damaged)
        await store.find_rolls(lambda key, text: key in ids or key[-6:] in ids or key[-4:] in ids)
        store.damaged.update(store.do(upgrade_records()).results)
