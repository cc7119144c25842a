"""Brings the document into line with a tree of nodes."""

from typing import Any

from pyscript import document, window
from pyscript.ffi import to_js

from ui.controls.nodes import Node

_Children = dict[object, Node]
_SVG_TAGS = {"svg", "path", "rect"}
_SVG = "http://www.w3.org/2000/svg"


class Renderer:
    """Applies the difference between two trees of nodes to the document.

    It never writes to the field that is being typed in, and never leaves the focus nowhere.
    """

    def __init__(self, element_id: str) -> None:
        self._root = Node("div")
        self.element = self._root.element = document.getElementById(element_id)
        self.busy = False
        self._listening: dict[int, Node] = {}
        self._numbered = 0
        self._mounted: list[Node] = []
        self._focused: Any = None
        self._vacated: tuple[Any, ...] = ()  # the neighbours and parent of what had the focus
        self._create_element = document.createElement
        self._append, self._set_attribute = _unbound("append"), _unbound("setAttribute")
        self._new_option = window.Option.new

    def render(self, content: Node) -> None:
        self._change(self._root, content)
        self._root = content

    def render_part(self, part: Node) -> bool:
        """Redraws only the element with its id. False if the page has none."""
        if not (place := _place_of(part.attributes["id"], self._root.children)):
            return False
        siblings, key = place
        self._change(siblings[key], part)
        siblings[key] = part
        return True

    def _change(self, old: Node, new: Node) -> None:
        self.busy, self._focused, self._vacated = True, document.activeElement, ()
        try:
            self._update(old, new)
            mounted, self._mounted = self._mounted, []
            for node in mounted:
                # A dialog is always modal, and a read-only box is there to be copied from.
                (node.element.showModal if node.tag == "dialog" else node.element.select)()
            if not self._focused.isConnected and document.activeElement == document.body:
                self._rehome_focus()
        finally:
            self.busy = False

    def node_of(self, element: Any) -> Node | None:
        return self._listening.get(int(element.getAttribute("data-on") or 0))

    def restore_value(self, element: Any = None) -> None:
        """Makes a field, by default the focused one, show what its node says."""
        element = element or document.activeElement
        if (node := self.node_of(element)) and "value" in node.attributes:
            self._set(element, "value", node.attributes["value"])

    def _nearest_button(self) -> Any:
        """Never a field, which would bring up a phone's keyboard."""
        places = list(self._vacated)
        for place in places:
            if place and place.isConnected and place.closest("main *, dialog *"):
                buttons = [place] if place.tagName == "BUTTON" else place.querySelectorAll("button")
                if found := next((each for each in buttons if each.offsetWidth), None):
                    return found
                places.append(place.parentElement)
        return None

    def _rehome_focus(self) -> None:
        heading = document.querySelector("dialog h2") or document.querySelector("main h1")
        if home := self._nearest_button() or heading:
            home.focus(to_js({"preventScroll": True}))

    def _create(self, node: Node) -> Any:
        if node.tag == "#text":
            node.element = document.createTextNode(node.text)
            return node.element
        if node.tag == "option" and node.attributes.keys() == {"value"}:
            # One call instead of four, since a menu may have hundreds.
            node.element = self._new_option(node.text or "", node.attributes["value"])
            return node.element
        svg = node.tag in _SVG_TAGS
        element = (
            document.createElementNS(_SVG, node.tag) if svg else self._create_element(node.tag)
        )
        node.element = element
        if node.tag == "dialog" or (node.tag == "textarea" and "readonly" in node.attributes):
            self._mounted.append(node)
        if node.text:
            element.textContent = node.text
        elif node.children:
            self._append(element, *map(self._create, node.children.values()))
        for name, value in node.attributes.items():  # last, since a menu's value needs its options
            self._set(element, name, value)
        if node.handlers:
            self._register(node)
        return element

    def _register(self, node: Node) -> None:
        if not node.number:
            node.number = self._numbered = self._numbered + 1
            self._set_attribute(node.element, "data-on", node.number)
        self._listening[node.number] = node

    def _forget(self, node: Node) -> None:
        gone = [node]
        for each in gone:
            gone += each.children.values()
            if each.number:
                self._listening.pop(each.number, None)
                each.number = 0

    def _update(self, old: Node, new: Node) -> None:
        if old is new:
            return
        element = new.element = old.element
        new.number = old.number
        if new.handlers or new.number:
            self._register(new)
        if old.text != new.text:
            self._update_children(element, old.children, {})
            element.textContent = new.text or ""
            old.children = {}
        if old.children or new.children:
            self._update_children(element, old.children, new.children)
        if old.attributes != new.attributes:
            for name in old.attributes.keys() - new.attributes.keys():
                element.removeAttribute(name)
            for name, value in new.attributes.items():
                changed = old.attributes.get(name) != value
                if changed and not (name == "value" and element == self._focused):
                    self._set(element, name, value)

    def _update_children(self, parent: Any, old: _Children, new: _Children) -> None:
        if list(old) == list(new):
            for before, after in zip(old.values(), new.values(), strict=True):
                self._update(before, after)
            return
        gone = [child for key, child in old.items() if key not in new]
        for child in gone:
            self._forget(child)
            element = child.element
            if child.tag == "dialog":
                element.close()  # gives focus back to where it was
            elif element.contains(document.activeElement):
                self._vacated = (element.nextElementSibling, element.previousElementSibling, parent)
            element.remove()
        reordered = [key for key in old if key in new] != [key for key in new if key in old]
        previous = None
        for key, child in new.items():
            if key in old:
                self._update(old[key], child)
            if key not in old or reordered:
                element = child.element if key in old else self._create(child)
                (previous.after if previous else parent.prepend)(element)
            previous = child.element

    def _set(self, element: Any, name: str, value: str) -> None:
        if name == "value" and element.tagName != "OPTION":
            if element.value != value:  # writing it again would move the caret
                element.value = value
        elif name == "style":
            element.style.cssText = value  # the policy forbids the attribute, not the property
        else:
            self._set_attribute(element, name, value)


def _unbound(method: str) -> Any:
    """Takes the element first, which spares Pyodide a new proxy of the method for each call."""
    return window.Function.prototype.call.bind(getattr(window.Element.prototype, method))


def _place_of(element_id: str, nodes: _Children) -> tuple[_Children, object] | None:
    """Level by level, so that a long list beside it is never read."""
    families = [nodes]
    for siblings in families:
        for key, node in siblings.items():
            if node.attributes.get("id") == element_id:
                return siblings, key
            families.append(node.children)
    return None
