"""From word forms to lemmas."""
