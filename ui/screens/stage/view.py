"""Draws the stage. The headline is what happened, and the sum comes second."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from rules.game import Game
from rules.looks import Look
from ui.app import THROWN_PART, App, PendingRoll
from ui.controls.buttons import button
from ui.controls.dice import Face, tray
from ui.controls.emblems import emblem
from ui.controls.nodes import Child, Node, h
from ui.controls.text import name, short_name
from ui.screens.details.result import terms
from ui.screens.stage.staging import Flight, Staging
from ui.screens.tray.view import open_details
from ui.state.formats.beats import Beat, Moment, Named, ThrownDie
from ui.state.log.beats import beat_about, beat_text, tie_text
from ui.state.log.verdicts import verdicts
from ui.state.log.wording import total_text
from ui.state.sheets.looks import told_look
from ui.state.storage.collections import LOG
from ui.state.table.scene import MOST_ROLLS, Told

_PICTURES = {
    Moment.BEGINS: Look("swords", "red"),
    Moment.VICTORY: Look("crown", "gold"),
    Moment.OVER: Look("shield", "brown"),
}


def look_in(who: Named) -> Look | None:
    return told_look(who["look"], who["name"]) if who["name"] else None


def _faces(dice: Sequence[ThrownDie], roller: Named) -> list[Face]:
    look = look_in(roller)
    return [Face(d["sides"], d["face"], d["use"], colour=look.colour if look else "") for d in dice]


def _dice(game: Game, faces: Sequence[Face], flight: Flight, **options: Any) -> Node:
    seed, moving = flight
    return h(
        ".dice",
        tray(faces, game.look, seed=seed, tumbling=moving, key=seed, aria_hidden=True, **options),
    )


def _section(*content: Child, **options: Any) -> Node:
    return h("section.scene", *content, id=THROWN_PART, aria_label="Dice tray", **options)


def first_frame(game: Game, launch: PendingRoll) -> Node:
    """Its dice are where `StageView` will have them, so that they fly on when it takes over."""
    several = len(launch.rolls) > 1
    trays = [
        _dice(game, faces, Flight(launch.seed + place, moving=True), flat=True, data_small=several)
        for place, faces in enumerate(launch.rolls[:MOST_ROLLS])
    ]
    if not several:
        return _section(h(".lead", trays[0]), None, data_moving=True)
    cells = [h("li", each, key=launch.seed + place) for place, each in enumerate(trays)]
    return _section(None, h("ul.volley", cells), data_moving=True)


def headline(told: Told, hooked: bool = True) -> Node:
    ends = [each.outcome for each in verdicts(told.entry)] if told.entry else []
    outcome = told.beat["headline"] if told.beat["tone"] else None
    return h(
        "b.outcome",
        name(told.beat["headline"]),
        data_tone=told.beat["tone"] or None,
        data_outcome=(ends[0] if ends and ends[0] else outcome) if hooked else None,
    )


def sum_view(told: Told, hooked: bool = True) -> Child:
    if told.entry and total_text(told.entry):
        return terms(told.entry, hooked)
    return told.beat["detail"] and h("span.terms", name(told.beat["detail"]))


class StageView:
    """`you` is the id of the reader's character, if they play just one."""

    def __init__(self, app: App, staging: Staging, game: Game, you: str = "") -> None:
        self._app, self._staging, self._game, self._you = app, staging, game, you
        self._has_landed = not staging.is_moving

    def _thrown(self, told: Told, leads: bool = False) -> Child:
        beat = told.beat
        faces = _faces(beat["dice"], beat["whom"] if beat["defended"] else beat["who"])
        if leads and told.entry:
            roles = (die["role"] for die in told.entry["shown"]["dice"])
            faces = [f._replace(caption=role) for f, role in zip(faces, roles, strict=False)]
        if not faces:
            return h(".dice.none", emblem(look_in(beat["who"]), "large"))
        return _dice(self._game, faces, self._staging.flight_of(told), data_small=not leads)

    def _damage(self, told: Told, leads: bool = False) -> Child:
        faces = _faces(told.beat["damage"], told.beat["who"])
        flight = self._staging.flight_of(told, of_damage=True)
        dice = self._has_landed and _dice(
            self._game, faces, flight, in_a_row=True, heaped=not leads, data_small=True
        )
        return bool(faces) and h(".damage-dice", dice, style=f"--count:{len(faces)}")

    def _opener(self, told: Told) -> Child:
        """Only the GM's log has the roll."""
        if not (told.entry and self._has_landed and self._app.store.get(LOG, told.entry["id"])):
            return None
        label = f"Open {beat_about(told.beat)}"
        details = partial(open_details, self._app, told.entry["id"])
        return button(None, details, "verdict", aria_label=label, aria_haspopup="dialog")

    def _lead(self, told: Told) -> Child:
        beat, item = told.beat, told.item
        how = told.entry and told.entry["roll"]["how"]
        tie = tie_text(told.entry) if told.entry else ""
        after = [tie, beat["after"], *(item["lines"] if item["rolls"] else ())]
        if item["proposed"]:
            after = ["Proposed: the GM is to decide."]
        return h(
            ".lead",
            self._thrown(told, leads=True),
            h(
                "p.who-did",
                emblem(look_in(beat["who"]), "small"),
                name(beat_about(beat, self._you)),
            ),
            h(
                ".result",
                h(".result-line", headline(told, self._has_landed), self._damage(told, leads=True)),
                sum_view(told, self._has_landed),
                how and h("q", name(how)),
                any(after) and h("p.after-it", name(" ".join(filter(None, after)))),
            ),
            self._opener(told),
        )

    def _cell(self, told: Told) -> Child:
        beat = told.beat
        whom = "you" if self._you and beat["whom"]["id"] == self._you else beat["whom"]["name"]
        who = beat["who"]["name"]
        return h(
            "li",
            self._thrown(told),
            h(
                ".result",
                headline(told, self._has_landed),
                short_name(who),
                whom and h("span", "on ", name(whom)),
                self._damage(told),
            ),
            self._opener(told),
            key=self._staging.flight_of(told).seed or told.key,
        )

    def _party(self, asides: Sequence[Told]) -> Child:
        """How each character came out of the fight."""
        gains = [each.beat for each in asides if each.beat["moment"] == Moment.GAIN]
        cells = [
            h(
                "li",
                emblem(look_in(who)),
                h("b", short_name(who["name"])),
                h("small", name(each.beat["headline"])),
                [
                    h("small.gain", "+ ", name(g["headline"]))
                    for g in gains
                    if g["who"]["id"] == who["id"] != ""
                ],
            )
            for each in asides
            if each.beat["moment"] == Moment.SURVIVES
            for who in [each.beat["who"]]
        ]
        return bool(cells) and h("ul.survivors", cells)

    def _moment(self, beat: Beat, key: str, below: Child = None) -> Child:
        faces = _faces(beat["dice"], beat["who"])
        return h(
            ".moment",
            emblem(_PICTURES.get(beat["moment"]) or look_in(beat["who"]), "large"),
            h("h2", name(beat["headline"])),
            beat["detail"] and h("p", name(beat["detail"])),
            bool(faces) and _dice(self._game, faces, Flight(), in_a_row=True),
            beat["after"] and h("p.after-it", name(beat["after"])),
            below,
            key=key,
        )

    def _aside(self, told: Told) -> Child:
        beat = told.beat
        text = beat_text(beat) if beat["moment"] == Moment.GAIN else beat["headline"]
        return h(
            "li",
            emblem(look_in(beat["who"]), "small"),
            name(text),
            data_aside=beat["moment"] or True,
            data_tone=beat["tone"] or None,
            key=told.key,
        )

    def view(self, urgent: Beat | None = None, empty: Child = None) -> Node:
        """`urgent` is a moment that lasts for as long as its player has to act on it."""
        scene, summary = self._staging.scene, self._staging.summary
        moment = urgent or (scene.moment.beat if scene.moment else None)
        if not self._has_landed:
            moment = None
        is_over = bool(moment and moment["moment"] in (Moment.VICTORY, Moment.OVER))
        lead, rolls = (None, scene.rolls) if moment else (scene.lead, scene.others)
        if is_over or (urgent and moment):
            rolls = []
        asides = [] if is_over else [self._aside(each) for each in scene.asides]
        words = scene.words and h("p.notes.announced", name(scene.words))
        is_wounded = any(each.beat["moment"] == Moment.WOUNDED for each in scene.asides)
        felt = moment or (lead.beat if lead and self._has_landed else None)
        more = scene.left_out > 0 and h("li.more", f"and {scene.left_out} more")
        return _section(
            self._moment(moment, moment["headline"], is_over and self._party(scene.asides))
            if moment
            else lead and self._lead(lead),
            bool(rolls) and h("ul.volley", list(map(self._cell, rolls)), more),
            bool(asides) and h("ul.asides", asides),
            words,
            summary and h("p.missed", h("b", "Before that: "), name(summary)),
            scene.is_empty and not moment and empty,
            tabindex=0 if moment or not scene.is_empty else None,
            on_click=self._staging.land_now if not self._has_landed else None,
            data_moving=not self._has_landed,
            data_moment=felt["moment"] or None if felt else None,
            data_tone=felt["tone"] or None if felt else None,
            data_wounded=is_wounded and self._has_landed,
        )
