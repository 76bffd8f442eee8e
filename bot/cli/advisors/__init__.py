"""`warroom advisors`."""
