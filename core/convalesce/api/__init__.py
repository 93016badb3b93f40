"""What `convalesce` exports, one subject a module. Import these names from `convalesce`."""
