"""Looking ahead and looking back: forecasts and recaps."""
