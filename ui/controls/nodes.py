"""Describes elements as plain data. Text only ever becomes a text node, never markup."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Any, TypeAlias

Callback = Callable[[], object]
Handler = Callable[..., object]
Child: TypeAlias = "Node | str | bool | Iterable[Child] | None"


class Node:
    __slots__ = ("attributes", "children", "element", "handlers", "key", "number", "tag", "text")

    def __init__(self, tag: str, text: str | None = None) -> None:
        self.tag = tag
        self.text = text  # set when text is the only content
        self.key: object = None
        self.attributes: dict[str, str] = {}
        self.handlers: dict[str, Handler] = {}
        self.children: dict[object, Node] = {}
        self.element: Any = None
        self.number = 0


@cache
def _tag_and_classes(selector: str) -> tuple[str, str]:
    tag, _, classes = selector.partition(".")
    return tag or "div", classes.replace(".", " ")


@cache
def _attribute(name: str) -> str:
    return name.rstrip("_").replace("_", "-")


def _gather(children: Iterable[Child], place: tuple[int, ...], into: dict[object, Node]) -> None:
    """A child is known by its key or its place, so one that comes and goes shifts no other."""
    for index, child in enumerate(children):
        if type(child) is Node:
            into[child.tag, place, index if child.key is None else (child.key,)] = child
        elif not child or child is True:
            continue
        elif isinstance(child, str):
            into["#text", place, index] = Node("#text", child)
        elif not isinstance(child, Node):
            _gather(child, (*place, index), into)


def h(selector: str, *children: Child, **options: Any) -> Node:
    """`h("button.primary", "Roll", on_click=roll)`. Empty children and None are left out."""
    tag, classes = _tag_and_classes(selector)
    node = Node(tag)
    attributes = node.attributes
    if classes:
        attributes["class"] = classes
    for name, value in options.items():
        if value is None:
            continue
        if name == "key":
            node.key = value
        elif name.startswith("on_"):
            node.handlers[name[3:]] = value
        elif type(value) is not bool:
            attributes[_attribute(name)] = str(value)
        elif name.startswith("aria"):
            attributes[_attribute(name)] = "true" if value else "false"
        elif value:
            attributes[_attribute(name)] = ""
    if len(children) == 1 and type(children[0]) is str:
        node.text = children[0]
    elif children:
        _gather(children, (), node.children)
    return node
