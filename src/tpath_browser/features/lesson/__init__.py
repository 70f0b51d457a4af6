"""The lesson’s live panels."""
