"""Input validation. Each error names the argument, the cause and the fix."""
