"""The bots that Parlour is compared with. Each has Parlour's intents, and like it keeps no message cache."""
