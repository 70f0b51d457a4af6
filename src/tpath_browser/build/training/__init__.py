"""`tpath train`: a tokenizer and a small GPT-2 from a folder of plain text."""
