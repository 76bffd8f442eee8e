"""The gateway through which every actor reaches a language model."""
