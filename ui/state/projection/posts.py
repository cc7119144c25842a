"""The words that go into a chat beside a link. Anyone in the chat may read them."""

from rules.wording import listed, sentence
from ui.state.calls.wording import call_text, step_name, step_text
from ui.state.commands import Act, Declare, Forgo, Propose, Rolls, TakeStance, UseMove
from ui.state.formats.records import Call, Step
from ui.state.formats.shared import call_from
from ui.state.formats.table_records import Pending, Table
from ui.state.formats.view_records import FeedItem, View
from ui.state.games import fight_rules
from ui.state.log.beats import beat_about, sum_of
from ui.state.log.wording import total_text
from ui.state.open_table import is_seated
from ui.state.projection.rolls import project_call
from ui.state.projection.table import shared_part
from ui.state.storage.records import Records
from ui.state.table.feed import bare_rows, item_lines, told_in
from ui.state.table.pending import awaited_characters, pending_of, players_view, read_command
from ui.state.table.tables import title_of


def call_post(call: Call) -> str:
    return call_text(call_from(project_call(call)))


def _ask_text(steps: list[Step]) -> str:
    """Several alike, such as defenses, are counted instead of each being spelled out."""
    names = set(map(step_name, steps))
    if len(steps) > 1 and len(names) == 1:
        return f"{names.pop()} {'twice' if len(steps) == 2 else f'{len(steps)} times'}"
    return listed(list(map(step_text, steps)))


def _asks(view: View, story: list[str]) -> list[str]:
    """Who is asked for what. A call that the `story` has just told is not spelled out again."""
    owed: dict[str, list[Step]] = {}
    for step in (step for call in view["calls"] for step in call_from(call)["steps"]):
        is_told = any(step_text(step) in line for line in story)
        if step["roller"]["name"] and not (is_told or step["id"] in view["passed"]):
            owed.setdefault(step["roller"]["name"], []).append(step)
    asked: dict[str, list[str]] = {}
    for name, steps in owed.items():
        asked.setdefault(_ask_text(steps), []).append(name)
    lines = [f"{listed(names)}: roll {what}." for what, names in asked.items()]
    others = [each["name"] for each in awaited_characters(view) if each["name"] not in owed]
    return [*lines, f"Over to {listed(others)}."] if others else lines


def gms_post(
    records: Records, table: Table, view: View, news: list[FeedItem], invites: bool
) -> str:
    """Made of what every seat is told, and of nothing else."""
    view, title = shared_part(view), title_of(table["invitation"])
    story = [line for item in news if not item["only_for"] for line in item_lines(records, item)]
    rounds = [f"Round {each['round']}: {sentence(each['phase'])}" for each in view["fights"]]
    opening = [f"Join “{title}”."] if invites else []
    return "\n".join([*opening, *story, *rounds, *_asks(view, story)]) or f"News from “{title}”."


def _roll_text(records: Records, item: FeedItem) -> str:
    """Its sum, and its outcome where the roller knows that."""
    (told,) = told_in(records, bare_rows([item])[0], is_the_gms=False)
    beat, total = told.beat, (sum_of(told.entry) or total_text(told.entry)) if told.entry else ""
    result = ", ".join(filter(None, (total, beat["tone"] and beat["headline"])))
    how = told.entry and told.entry["roll"]["how"]
    return sentence(f"{beat_about(beat)}, {result or beat['headline']}") + (
        f" “{how}”" if how else ""
    )


def _deed_text(records: Records, table: Table, view: View, pending: Pending) -> str:
    seat, rules = table["members"]["seat"], fight_rules(table["invitation"]["game"])
    names = {k: each["player"]["name"] for k, each in view["seats"][seat]["characters"].items()}
    seen = {e["id"]: e["name"] for fight in view["fights"] for e in fight["foes"] + fight["allies"]}
    items = [each for each in view["feed"] if each["key"] == f"{seat}.{pending['n']}"]
    match read_command(pending["command"]):
        case Rolls() if items:
            return _roll_text(records, items[0])
        case Propose(picks=picks):
            return f"{table['members']['name']} proposes {listed(list(picks.values()))}."
        case Declare(key, _, speed) if key in names and speed in rules.speeds:
            return f"{names[key]} takes a {rules.speeds[speed]} turn."
        case TakeStance(key, stance, True) if key in names:
            return "".join(
                f"{names[key]} is {c.label}." for c in rules.conditions if c.key == stance
            )
        case Forgo(key, _, reaction) if key in names:
            return f"{names[key]} {'does not react' if reaction else 'ends their turn'}."
        case UseMove(character=key, foes=targets) | Act(actor=key, targets=targets) if key in names:
            whom = listed([seen[each] for each in targets if each in seen])
            return sentence(f"{names[key]} acts on {whom}" if whom else f"{names[key]} acts")
    return " ".join(line for item in items for line in item_lines(records, item))


def players_post(records: Records, table: Table) -> str:
    """What this player has done since the GM last heard from them, less anything private."""
    members, view = table["members"], players_view(table)
    own = pending_of(table, members["seat"]) if members["seat"] in view["seats"] else []
    deeds = (_deed_text(records, table, view, each) for each in own if not each["private"])
    lines = list(filter(None, deeds))
    if not is_seated(table):
        lines.insert(0, f"{members['name']} asks to join.")
    return "\n".join(lines) or f"{members['name']} replies to the GM."
