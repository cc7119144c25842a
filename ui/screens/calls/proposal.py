"""A player's proposal as the GM sees it: agree, agree with another target, or decline."""

from functools import partial

from rules.catalog import KINDS
from ui.app import App, Dialog
from ui.controls.buttons import button
from ui.controls.nodes import Child, h
from ui.controls.text import name
from ui.screens.details.retarget import Retarget
from ui.state.calls.requests import proposal_text
from ui.state.commands import Decide
from ui.state.formats.request_records import Decision, Request
from ui.state.storage.collections import LOG


class AnotherTarget(Dialog):
    def __init__(self, app: App, request: Request, title: str) -> None:
        super().__init__(app)
        self.title, self._command = title, Decide(request["id"], Decision.ACCEPTED)
        kind = KINDS[request["kind"]]
        self._form = Retarget(app, kind, request["fields"], request["target_ids"], self._keep)

    def _keep(self, fields: dict[str, str], target_ids: list[str]) -> None:
        self._command = self._command._replace(fields=fields, target_ids=target_ids)

    def _agree(self) -> None:
        self._form.check()
        self.app.submit(self._command)
        self.app.close_dialog()

    def view(self) -> Child:
        return [
            h(".stack", self._form.view(), on_enter=self._agree),
            button("Agree", self._agree, "primary"),
        ]


def proposal_view(app: App, request: Request) -> Child:
    entry = app.store.get(LOG, request["answer"])
    picks = entry["roll"]["picks"] if entry else request["proposed"]
    words = f"{request['roller']['name']} proposes {proposal_text(request, picks)}"
    target = KINDS[request["kind"]].target_field

    def decide(label: str, decision: Decision, style: str = "") -> Child:
        return button(label, partial(app.submit, Decide(request["id"], decision)), style)

    return h(
        ".knock",
        h(
            "p.what",
            h("b", name(words)),
            request["how"] and h("small", name(f"“{request['how']}”")),
        ),
        decide("Agree", Decision.ACCEPTED, "primary"),
        target is not None
        and button(
            f"Another {target.label}…", lambda: app.open(AnotherTarget(app, request, words))
        ),
        decide("Decline", Decision.DECLINED, "quiet"),
        role="group",
        aria_label=words,
        key=request["id"],
    )
