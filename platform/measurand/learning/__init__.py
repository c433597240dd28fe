"""Embedding, clustering and trained models."""
