"""A GM who hosts a table, and players who join it, over a relay in memory."""

from tests.screens.making import become_gm, encounter, new_sheet
from tests.screens.relay import ConnectedVisitor, Relay


class Night:
    def __init__(self, monkeypatch):
        self._monkeypatch, self.relay = monkeypatch, Relay()

    async def arrive(self):
        return await ConnectedVisitor(self._monkeypatch, self.relay).start()

    async def host(self, game, creature, *foes, how="Play live"):
        gm = self.gm = await self.arrive()
        await become_gm(gm, game)
        await creature(gm)
        await new_sheet(gm, game, "creature", "Shade")
        await encounter(gm, "Bridge", *foes)
        await gm.open("#table")
        await gm.tap("Start a table", how)
        (self.invitation,) = gm.hooks("invite")
        return gm

    async def ask(self, name, character=None):
        player = await self.arrive()
        if character:
            await character(player, name)
        await player.open(self.invitation)
        if not character:
            await player.type("Your name", name)
        await player.tap("Join")
        return player

    async def seat(self, name, character=None):
        player = await self.ask(name, character)
        await self.gm.tap(f"Let in {name}")
        return player

    def wait_a_week(self):
        self.relay.now += 7 * 24 * 3_600_000

    async def fight(self, first):
        await self.gm.go("Table")
        await self.gm.tap("Start a fight", "Bridge", "Start the fight", f"{first} first")


async def leave(gm):
    await gm.go("Table")
    await gm.tap("Your game", "Leave the table")
    await gm.open("#table/pathways")


async def start_a_second_table(night):
    await leave(night.gm)
    await night.gm.type("Name your campaign", "Second")
    await night.gm.tap("Start a table", "Play live")
    (night.invitation,) = night.gm.hooks("invite")


async def give_experience(gm, amount):
    await gm.tap("Give")
    await gm.type("Experience", amount)
    await gm.tap("Give")
