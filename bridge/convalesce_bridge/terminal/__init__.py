"""What every terminal command builds on: the shared options, the campaign, and printing."""
