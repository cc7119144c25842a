"""Getting to the GM's screen, without leaving it if it is there already."""

from ui.app import App


def to_the_table(app: App) -> None:
    app.close_dialog()
    if app.screen.destination != "table":
        app.go(f"table/{app.screen.game.id}")
