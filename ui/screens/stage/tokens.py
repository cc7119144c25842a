"""Foes and allies as the players see them."""

from collections.abc import Container, Iterable, Sequence
from functools import partial
from typing import Any

from rules.overview import joined
from rules.sheets import Vital
from rules.wording import listed, same_name
from ui.controls.buttons import Setter, button
from ui.controls.emblems import emblem
from ui.controls.icons import icon
from ui.controls.nodes import Child, h
from ui.controls.text import name, short_name
from ui.controls.vitals import vital_bars
from ui.state.formats.view_records import HOUR_MS, Seen, SeenVital, View, can_fight
from ui.state.sheets.looks import seen_look, told_look
from ui.state.table.pending import awaited_characters

_HOURS_HERE = 4  # since the GM's device last heard from a seat
_CROWD = 12  # more than this many foes are drawn smaller


def _facts(who: Seen) -> list[str]:
    return list(dict.fromkeys(filter(None, [who["state"], *who["marks"]])))


def seen_bars(vitals: Iterable[SeenVital]) -> Child:
    known = (Vital("", v["label"], v["now"], v["most"] or None, v["rises"]) for v in vitals)
    return vital_bars(known)


def foe_tokens(foes: Sequence[Seen], chosen: str = "", choose: Setter | None = None) -> Child:
    """With `choose`, each that still stands is a button."""

    def token(foe: Seen) -> Child:
        content: Child = [
            emblem(seen_look(foe)),
            h("b", short_name(foe["name"])),
            bool(_facts(foe)) and [" ", h("small", name(" · ".join(_facts(foe))))],
        ]
        options: dict[str, Any] = {
            "data_leader": foe["leader"],
            "data_down": foe["down"],
            "data_spent": not can_fight(foe),
            "key": foe["id"],
        }
        if not choose or foe["down"]:
            return h(".token", content, **options)
        is_chosen = foe["id"] == chosen
        return button(
            content, partial(choose, foe["id"]), "token", aria_pressed=is_chosen, **options
        )

    in_order = sorted(foes, key=lambda foe: not foe["leader"])
    return bool(foes) and h(
        ".tokens",
        map(token, in_order),
        role="group",
        aria_label="Enemies",
        data_crowd=len(foes) > _CROWD,
        data_aiming=bool(choose),
    )


def ally_tokens(allies: Iterable[Seen], acted: Container[str] = ()) -> Child:
    tokens = [
        h(
            "li",
            emblem(seen_look(each)),
            h(
                "span.ally",
                h(
                    "span.who",
                    short_name(each["name"]),
                    each["id"] in acted and [icon("tick"), h("span.unseen", " has acted")],
                ),
                seen_bars(each["vitals"]),
                bool(_facts(each)) and h("small", name(" · ".join(_facts(each)))),
            ),
            data_down=each["down"],
            key=each["id"],
        )
        for each in allies
    ]
    return bool(tokens) and h("ul.allies", tokens, aria_label="The party")


def turn_text(view: View, own: Container[str] = ()) -> str:
    """Such as "Players’ turn · waiting for Wren and Fang"."""
    names = ["you" if each["id"] in own else each["name"] for each in awaited_characters(view)]
    waiting = f"waiting for {listed(list(dict.fromkeys(names)))}" if names else ""
    if any(fight["declaring"] for fight in view["fights"]):
        waiting = "choose a Fast or a Slow turn"  # nobody need answer, since they keep their last
    text = joined(*(fight["phase"] for fight in view["fights"]), waiting)
    return text[:1].upper() + text[1:]


def cast_view(view: View, now: int, own_seat: str = "") -> Child:
    """Each character in play, with who plays them and whether they have been here lately."""
    cells = []
    for key, seat in view["seats"].items():
        is_known = bool(seat["hour"])  # a link does not say
        is_here = key == own_seat or not is_known or now // HOUR_MS - seat["hour"] <= _HOURS_HERE
        for who in (each for each in seat["characters"].values() if each["playing"]):
            called, is_there = who["player"]["name"], is_here and not who["run_by_gm"]
            player = "" if same_name(seat["name"], called) else seat["name"]
            presence = ("here" if is_known else "") if is_there else "away"
            about = "you" if key == own_seat else joined(player, presence)
            picture = emblem(told_look(who["look"], called), "large")
            cell = h(
                "li",
                picture,
                h("b", short_name(called)),
                h("small", name(about)),
                data_down=not is_there,
            )
            cells.append(cell)
    return bool(cells) and h("ul.survivors", cells, aria_label="Who is here")
