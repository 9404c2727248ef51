"""A scene in, a message layout out. Knows nothing of how it gets to Discord."""
