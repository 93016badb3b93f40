"""The rule plugins that come with Convalesce. Each uses only what `convalesce` exports."""
