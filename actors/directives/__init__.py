"""The language of advice: rules, and words that suit every race."""
