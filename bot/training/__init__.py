"""Fitting and scoring the models. Only fitting needs the `train` extra."""
