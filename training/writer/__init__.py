"""Makes the writer of the English line: `python -m training.writer.lessons`, then `python -m training.writer.train`."""
