"""The page that shows a war room at work, and its server."""
