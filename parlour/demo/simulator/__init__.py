"""All that knows simcord. It overrides private parts of the pinned release: run `tests/demo` after any upgrade."""
