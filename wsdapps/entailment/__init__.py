"""Does a text entail a hypothesis? Aligned senses, logic over them, and a sentence-pair model."""
