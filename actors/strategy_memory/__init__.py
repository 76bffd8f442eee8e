"""Case-based memory: what worked for us against an opponent like this one?"""
