"""Slash commands and the router for controls: Discord in, table actions out. Private to Parlour."""
