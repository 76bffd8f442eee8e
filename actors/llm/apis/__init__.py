"""The APIs that models are asked through. Only these files import an SDK."""
