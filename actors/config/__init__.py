"""Finding and reading YAML files. Each kind of actor keeps its own schema."""
