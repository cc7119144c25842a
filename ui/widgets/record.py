"""A past roll, as the log and a board show it, and the GM's ruling on it."""

from collections.abc import Callable, Sequence
from functools import partial

from rules.fields import MAX_NAME, MAX_TEXT
from rules.result import Outcome
from rules.wording import number

from ..app import App
from ..browser.clock import written
from ..browser.nodes import Child, Node, h
from ..state.checks import SOURCES
from ..state.entries import Verdict, faces_text, heading, target_name, verdicts
from ..state.records import Entry, Ruling
from .controls import alert, button, choices, hint, name, row, text_field


def _verdict(verdict: Verdict, entry: Entry) -> Child:
    line, ruling = verdict.line, verdict.ruling
    tone = line["tone"] if line else entry["shown"]["tone"]
    against: Child = line and [" against ", name(target_name(line))]
    if ruling:
        return h(
            "li",
            h("strong", name(ruling["outcome"])),
            against,
            " ",
            h("span.badge", "GM’s ruling"),
            ruling["reason"] and [" ", name(ruling["reason"])],
            verdict.rolled and h("span.hint", f" (rolled: {verdict.rolled})"),
        )
    note = line and line["note"] and h("p.hint", name(line["note"]))
    return verdict.rolled and h("li", h("strong", verdict.rolled, data_tone=tone), against, note)


def record_view(entry: Entry) -> Child:
    shown = entry["shown"]
    details = (faces_text(entry), SOURCES[entry["source"]])
    return [
        h(".record-head", h("p", name(heading(entry))), h("span.total", number(shown["total"]))),
        h("ul.plain", [_verdict(verdict, entry) for verdict in verdicts(entry)]),
        hint(name(" ".join([shown["why"], *shown["notes"]]))),
        entry["note"] and h("p.remark", name(entry["note"])),
        h(
            "p.hint.details",
            h("span", " · ".join(filter(None, details))),
            h("span", written(entry["time"])),
        ),
    ]


class RulingDialog:
    def __init__(
        self,
        app: App,
        entry: Entry,
        outcomes: Sequence[Outcome],
        save: Callable[[str, Ruling | None], object],
    ) -> None:
        self._app, self._save = app, save
        self._outcomes = {outcome.name: outcome.success for outcome in outcomes}
        self._verdicts = {verdict.key: verdict for verdict in verdicts(entry)}
        self._problem = ""
        self._choose("0")
        app.open_dialog("GM’s ruling", self._view)

    def _choose(self, key: str) -> None:
        self._key, ruling = key, self._verdicts[key].ruling
        self._outcome, self._reason = (ruling["outcome"], ruling["reason"]) if ruling else ("", "")

    def _finish(self, ruling: Ruling | None) -> None:
        self._app.close_dialog()
        self._save(self._key, ruling)

    def _submit(self) -> None:
        if outcome := self._outcome.strip():
            success = self._outcomes.get(outcome, False)
            self._finish({"outcome": outcome, "success": success, "reason": self._reason.strip()})
        self._problem = "Choose the outcome that stands."

    def _view(self) -> Node:
        verdict, set_outcome = self._verdicts[self._key], partial(setattr, self, "_outcome")
        lines = {key: target_name(each.line) for key, each in self._verdicts.items() if each.line}
        set_reason = partial(setattr, self, "_reason")
        return h(
            ".stack",
            len(lines) > 1 and choices("Against", lines, [self._key], self._choose),
            verdict.rolled and hint(f"The dice gave {verdict.rolled}. That stays visible."),
            choices("Outcome", {key: key for key in self._outcomes}, [self._outcome], set_outcome)
            if self._outcomes
            else text_field("outcome", "Outcome", self._outcome, set_outcome, maxlength=MAX_NAME),
            not self._outcome and alert(self._problem),
            text_field("reason", "Reason", self._reason, set_reason, maxlength=MAX_TEXT),
            row(
                button("Save ruling", self._submit, "primary"),
                verdict.ruling and button("Remove ruling", partial(self._finish, None)),
            ),
            on_enter=self._submit,
        )


def set_ruling(rulings: dict[str, Ruling], key: str, ruling: Ruling | None) -> None:
    if ruling:
        rulings[key] = ruling
    else:
        rulings.pop(key, None)
