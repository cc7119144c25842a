from tests.state.making import answer
from ui.state.log.actions import keep_rolls
from ui.state.log.recent import recent_rolls


async def test_each_of_ones_own_rolls_is_offered_once_and_a_repeat_keeps_its_place(device):
    device.roll("foglands.skill", die=8)
    attack = device.roll("foglands.attack")
    keys = [key for key, _ in recent_rolls(device.store, "foglands")]
    staked = device.roll("foglands.skill", die=8, fog=4)
    device.roll("pathways.death")
    device.do(keep_rolls([answer(faces=[3])]))
    assert recent_rolls(device.store, "foglands") == list(zip(keys, [attack, staked], strict=True))
