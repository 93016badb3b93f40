"""What a viewer is told, in their language. Whatever players may not see is left out here."""
