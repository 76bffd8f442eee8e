"""A package, so that its tests share one Chromium, which closes when they are done."""
