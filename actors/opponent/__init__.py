"""Reading the opponent: the playbook, and the cascade of rules, classifier and model."""
