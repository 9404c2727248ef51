"""Everything between the cogs and the rules. Private to Parlour, except for `parlour.settings.Settings`."""
