"""Transformer Path: follow a sentence through GPT-2, in Arabic and English."""
