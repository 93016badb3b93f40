// What the home answers.

interface Greeting {
  language: string;
  languages: string[];
  /** Whether this is the installed program, which alone has phones and tabletops. */
  installed: boolean;
}

interface ListedCampaign {
  name: string;
  /** In seconds since 1970; 0 if its file is gone. */
  used: number;
  /** Why it cannot be opened. It then has none of the fields below. */
  problem: string | null;
  game?: string | null;
  clock?: string;
  last_command?: string | null;
  party?: { id: string; name: string }[];
  warnings?: string[];
}

interface Listing {
  folder: string;
  campaigns: ListedCampaign[];
  archived: string[];
}

interface OfferedGame {
  name: string;
  title: string;
  summary: string;
  demo: boolean;
  asks: Field[];
}

interface ListedBackup {
  file: string;
  time: string;
  kind: string;
}

interface PhoneAccess {
  address: string | null;
  networks: { address: string; name: string }[];
}

interface InstalledPlugins {
  broken: { id: string; problem: string }[];
  working: { id: string; title: string; summary: string; built_in: boolean }[];
  folder: string | null;
}

interface TabletopBlank {
  name: string;
  label: string;
  default: string;
  secret: boolean;
  choices: { value: string; label: string }[];
}

interface TabletopStep {
  name: string;
  label: string;
  notice: string | null;
  blanks: TabletopBlank[];
}

interface TabletopCard {
  name: string;
  title: string;
  state: "off" | "connected" | "trouble";
  advice: string[];
  link: string | null;
  steps: TabletopStep[];
}

/** A file to save, things to read, or both. */
interface Delivery {
  file: { name: string; base64: string } | null;
  notes: string[];
}
