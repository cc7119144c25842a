"""Listens to a relay without missing what was posted just before."""

from collections.abc import Callable

from ui.device import Device

# ntfy.sh takes up to 1.5 s to store a message. One that is posted in that time before a stream
# opens is neither passed on nor in its backlog.
_STORING_SECONDS = 2
_READING_SECONDS = 3


def listen_thoroughly(
    device: Device, relay: str, topic: str, since: str, listener: Callable[..., object]
) -> Callable[[], object]:
    """As `Network.listen`, but it reads the backlog a second time while the stream stays open."""
    heard: set[str] = set()
    hang_ups: list[Callable[[], object]] = []  # the stream's, and then the second reading's

    def on_event(event: str, message_id: str = "", text: str = "") -> None:
        if event == "open":
            device.clock.later(_STORING_SECONDS, read_again)
        if event == "message":
            on_backlog(event, message_id, text)
        else:
            listener(event)

    def on_backlog(event: str, message_id: str = "", text: str = "") -> None:
        if event == "message" and message_id not in heard:
            heard.add(message_id)
            listener(event, message_id, text)

    def read_again() -> None:
        if hang_ups:
            hang_ups.append(device.network.listen(relay, topic, since, on_backlog))
            device.clock.later(_READING_SECONDS, lambda: hang_up(keeping=1))

    def hang_up(keeping: int = 0) -> None:
        while len(hang_ups) > keeping:
            hang_ups.pop()()

    hang_ups.append(device.network.listen(relay, topic, since, on_event))
    return hang_up
