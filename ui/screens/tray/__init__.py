"""The dice tray, and the layout of the screens that have one."""
