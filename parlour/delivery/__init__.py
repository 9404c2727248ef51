"""Gets screens to Discord: answers, tokens, merged edits and fallbacks."""
