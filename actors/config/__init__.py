"""The YAML files that users edit, checked in full before a game starts."""
