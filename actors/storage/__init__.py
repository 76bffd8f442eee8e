"""Writing files, and sharing them between processes, so that nothing is ever lost."""
