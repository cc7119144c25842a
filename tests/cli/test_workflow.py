import re

from dicecall.builder.runtime import ROOT

# The first major version of each action that runs on Node 24. GitHub has retired Node 20.
OLDEST = {
    "actions/checkout": 5,
    "actions/setup-python": 6,
    "actions/setup-node": 5,
    "actions/upload-pages-artifact": 5,
    "actions/deploy-pages": 5,
}


def test_no_action_runs_on_a_retired_node():
    workflow = "".join(each.read_text("utf-8") for each in (ROOT / ".github/workflows").iterdir())
    used = re.findall(r"uses: (\S+)@v(\d+)", workflow)
    assert dict(used).keys() == OLDEST.keys()
    assert not [action for action, major in used if int(major) < OLDEST[action]]
