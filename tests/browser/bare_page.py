"""Trays of dice on a page of their own, with the site's styles and none of its screens."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from html import escape
from typing import Any

from playwright.sync_api import Browser, Page

from ui.controls.nodes import Node


def markup(node: Node) -> str:
    inside = escape(node.text or "") + "".join(map(markup, node.children.values()))
    if node.tag == "#text":
        return inside
    attributes = "".join(f' {name}="{escape(value)}"' for name, value in node.attributes.items())
    return f"<{node.tag}{attributes}>{inside}</{node.tag}>"


def boxed(tray: Node, width: int, height: int, felt: str = "#000") -> str:
    style = f"flex:none;width:{width}px;height:{height}px;background:{felt}"
    return f'<div style="{style}">{markup(tray)}</div>'


def document(styles: str, *boxes: str) -> str:
    layout = "display:flex;flex-flow:row wrap;align-content:start;gap:8px;background:#000"
    head = f'<!doctype html><meta charset="utf-8"><style>{styles}</style>'
    return f'{head}<body style="margin:0;{layout}">{"".join(boxes)}'


class BarePage:
    def __init__(self, page: Page, styles: str) -> None:
        self.page, self._styles = page, styles

    def show(self, *boxes: str, painted: bool = False) -> None:
        """With every animation held at its start. Only a screenshot needs it painted."""
        held = "*, ::before, ::after { animation-play-state: paused !important }"
        held += f"html {{ opacity: {painted:d} }}"
        self.page.set_content(document(self._styles + held, *boxes))

    def seek(self, seconds: float) -> None:
        script = "at => document.getAnimations().forEach((each) => (each.currentTime = at))"
        self.page.evaluate(script, seconds * 1000)


@contextmanager
def bare_page(browser: Browser, site: Mapping[str, bytes], **options: Any) -> Iterator[BarePage]:
    styles = next(content for name, content in site.items() if name.endswith("/app.css"))
    with browser.new_context(viewport={"width": 1200, "height": 1000}, **options) as context:
        yield BarePage(context.new_page(), styles.decode())
