"""Commentary: a caster and a narrator, who inform and never instruct."""
