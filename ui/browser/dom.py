"""Brings the document into line with a tree of nodes, and passes events to their handlers."""

from collections.abc import Callable
from typing import Any

from pyscript import document

from .events import listen
from .nodes import Handler, Node

_SVG_TAGS = {"svg", "path", "rect"}
_SVG = "http://www.w3.org/2000/svg"
_EVENTS = ("click", "input", "change", "close", "enter")


class Renderer:
    def __init__(self, element_id: str, run: Callable[[Callable[[], object]], None]) -> None:
        self._root = Node("div")
        self._root.element = document.getElementById(element_id)
        self._run = run
        self._handlers: dict[int, dict[str, Handler]] = {}
        self._numbered = 0
        self._mounted: list[Node] = []
        self._create_element = document.createElement
        # One listener for each type of event, so that no proxy is made for an element.
        for event in _EVENTS:
            listen(
                self._root.element, "keydown" if event == "enter" else event, self._dispatch, True
            )

    def render(self, content: Node) -> None:
        self._update(self._root, content)
        self._root = content
        mounted, self._mounted = self._mounted, []
        for node in mounted:
            # A dialog is always modal, and a read-only box is there to be copied from.
            (node.element.showModal if node.tag == "dialog" else node.element.select)()

    def _dispatch(self, event: Any) -> None:
        name = event.type
        if name == "keydown":
            if getattr(event, "key", "") != "Enter" or event.isComposing:
                return
            name = "enter"
        element = event.target.closest("[data-on]")
        while element and name not in self._handlers.get(int(element.dataset.on), {}):
            element = name == "enter" and element.parentElement.closest("[data-on]")
        if not element or (name == "enter" and event.target.tagName != "INPUT"):
            return
        handler = self._handlers[int(element.dataset.on)][name]
        if name in ("input", "change"):
            value = element.files.item(0) if element.type == "file" else element.value
            if isinstance(value, str) or element.files.length:
                self._run(lambda: handler(value))
            if element.type == "file":
                element.value = ""  # so that choosing the same file again is a change
            return
        if name == "enter" or element.tagName == "A":
            event.preventDefault()
        self._run(handler)

    def _create(self, node: Node) -> Any:
        if node.tag == "#text":
            node.element = document.createTextNode(node.text)
            return node.element
        svg = node.tag in _SVG_TAGS
        element = (
            document.createElementNS(_SVG, node.tag) if svg else self._create_element(node.tag)
        )
        node.element = element
        for name, value in node.attributes.items():
            _set(element, name, value)
        if node.handlers:
            self._register(node)
        if node.tag == "dialog" or "readonly" in node.attributes:
            self._mounted.append(node)
        if node.text:
            element.textContent = node.text
        elif node.children:
            element.append(*map(self._create, node.children.values()))
        return element

    def _register(self, node: Node) -> None:
        if not node.number:
            node.number = self._numbered = self._numbered + 1
            node.element.setAttribute("data-on", node.number)
        self._handlers[node.number] = node.handlers

    def _forget(self, node: Node) -> None:
        self._handlers.pop(node.number, None)
        node.number = 0
        for child in node.children.values():
            self._forget(child)

    def _update(self, old: Node, new: Node) -> None:
        element = new.element = old.element
        new.number = old.number
        if new.handlers or new.number:
            self._register(new)
        if old.attributes != new.attributes:
            for name in old.attributes.keys() - new.attributes.keys():
                element.removeAttribute(name)
            for name, value in new.attributes.items():
                if old.attributes.get(name) != value:
                    _set(element, name, value)
        if old.text != new.text:
            self._update_children(element, old.children, {})
            element.textContent = new.text or ""
            old.children = {}
        if old.children or new.children:
            self._update_children(element, old.children, new.children)

    def _update_children(
        self, parent: Any, old: dict[object, Node], new: dict[object, Node]
    ) -> None:
        if list(old) == list(new):
            for before, after in zip(old.values(), new.values(), strict=True):
                self._update(before, after)
            return
        gone = [child for key, child in old.items() if key not in new]
        for child in gone:
            self._forget(child)
            if child.tag == "dialog":
                child.element.close()  # gives focus back to where it was
            child.element.remove()
        reordered = [key for key in old if key in new] != [key for key in new if key in old]
        previous = None
        for key, child in new.items():
            if key in old:
                self._update(old[key], child)
            if key not in old or reordered:
                element = child.element if key in old else self._create(child)
                (previous.after if previous else parent.prepend)(element)
            previous = child.element


def _set(element: Any, name: str, value: str) -> None:
    if name == "value":
        if element.value != value:  # writing it again would move the caret
            element.value = value
    elif name == "style":
        element.style.cssText = value  # the policy forbids the attribute, not the property
    else:
        element.setAttribute(name, value)
