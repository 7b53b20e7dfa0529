"""Test which words two corpora use differently. docs/drift.md describes the method."""
