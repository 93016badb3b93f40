"""What a rule sees: values, declarations and hooks. It imports nothing else of the core."""
