"""The tables, charts and style that reviews and league reports share."""
