"""Whom to listen to: evaluators make evidence, the ledger keeps it, and choices follow from it."""
