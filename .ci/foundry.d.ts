// What the Foundry module adds to Foundry's published types.

/** A message from the server, or a game system's own data. Tests check these; types cannot. */
type Json = any;

interface AssumeHookRan {
  ready: never;
}

interface SettingConfig {
  "convalesce.browser": Json;
  "convalesce.checked": string;
  "convalesce.seat": Json;
  "convalesce.shelf": Json;
  "convalesce.links": Record<string, string>;
  "convalesce.settle": number;
  "convalesce.world": string;
}

interface FlagConfig {
  Actor: { convalesce: { card: string } };
}
