"""From outcomes to scores, confidence intervals and paired comparisons."""
