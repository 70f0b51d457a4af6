"""Any number’s arithmetic."""
