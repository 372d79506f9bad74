"""From chosen words to a gloss and a readable English line."""
