"""Playing on the AI Arena ladder."""
