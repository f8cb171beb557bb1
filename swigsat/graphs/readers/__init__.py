"""One module for each format. Each has `read(text, draft)`, which fills the draft or refuses with the cause."""
