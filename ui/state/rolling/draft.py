"""The roll being set up for one kind."""

from collections.abc import Container, Mapping
from typing import NamedTuple

from rules.binding import Option
from rules.kind import Kind
from ui.state.rolling.form import Form

NO_SHEET_KEY = ""
GROUP_KEY = "/group"
_MOST_ROLLERS = 12


class RollerInputs(NamedTuple):
    """The numbers and picks of one roller. They are kept apart, so none adds to another's."""

    texts: dict[str, str]
    picks: dict[str, Option]


class FromLink(NamedTuple):
    """What a link brought, which holds for that link's roll alone."""

    visit: str  # the browser's history has this too, so that Back does not apply the link again
    reading: dict[str, str]
    given: tuple[str, ...] = ()  # to change one of these fields is to set up another roll


class Draft(NamedTuple):
    """What the user has set up for one kind of roll and not yet rolled.

    `form` has the GM's fields and the options for one roll. Each edit gives a new draft.
    """

    form: Form
    inputs: dict[str, RollerInputs]
    link: FromLink
    group: tuple[str, ...] = ()  # sheets that roll together, in place of the usual roller
    by_hand: bool = False  # the numbers are typed, though a sheet is charged for the roll

    @classmethod
    def blank(cls, kind: Kind) -> "Draft":
        return cls(Form.of(kind), {}, FromLink("", {}))

    @property
    def kind(self) -> Kind:
        return self.form.kind

    def inputs_of(self, key: str) -> RollerInputs:
        return self.inputs.get(key, RollerInputs({}, {}))

    def with_inputs(self, key: str, inputs_of: RollerInputs) -> "Draft":
        others = [pair for pair in self.inputs.items() if pair[0] != key]
        return self._replace(inputs=dict([*others[-_MOST_ROLLERS:], (key, inputs_of)]))

    def with_texts(self, key: str, texts: Mapping[str, str]) -> "Draft":
        draft = self
        for field in (each for each in self.kind.fields if each.name in texts):
            name, inputs_of = field.name, draft.inputs_of(key)
            if field.giver == "roller" and not field.once:
                draft = draft.with_inputs(
                    key, inputs_of._replace(texts=inputs_of.texts | {name: texts[name]})
                )
            else:
                draft = draft._replace(form=draft.form.with_text(name, texts[name]))
            if name in draft.link.given and not field.once:
                draft = draft.without_reading()
        return draft

    def without_texts(self, key: str, names: Container[str]) -> "Draft":
        """As if that roller had never typed them, which is not the same as leaving them empty."""
        inputs_of = self.inputs_of(key)
        texts = {name: text for name, text in inputs_of.texts.items() if name not in names}
        return self.with_inputs(key, inputs_of._replace(texts=texts))

    def with_form(self, form: Form) -> "Draft":
        target = self.kind.target_field
        changes_the_link = target and target.name in self.link.given
        return (self.without_reading() if changes_the_link else self)._replace(form=form)

    def with_pick(self, key: str, pick: str, option: Option) -> "Draft":
        inputs_of = self.inputs_of(key)
        draft = self.with_inputs(
            key, inputs_of._replace(picks=inputs_of.picks | {pick: option._replace(hint="")})
        )
        own = (field.name for field in self.kind.fields if field.giver == "roller")
        return draft.without_reading() if any(name in self.link.given for name in own) else draft

    def without_reading(self) -> "Draft":
        return self._replace(link=FromLink(self.link.visit, {}))

    def without_options(self) -> "Draft":
        return self._replace(form=self.form.without(f.name for f in self.kind.fields if f.once))

    def after_rolling(self) -> "Draft":
        everything = tuple(field.name for field in self.kind.fields)
        return self.without_options()._replace(link=self.link._replace(given=everything))
