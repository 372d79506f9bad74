"""Subtitles, web pages, Markdown, e-books, Word files and PDFs as plain text. Each library loads when needed."""
