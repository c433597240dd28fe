"""Layers of entities: storing, editing, comparing and describing them."""
