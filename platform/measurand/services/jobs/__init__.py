"""Background work. The job table is the truth: messages may be lost or doubled, and workers may die."""
