// The shapes of docs/protocol.md, for the type checker. This file is not served.

type Args = Record<string, any>;
type Audience = "all" | "owner" | "gm";
type Choices = { value: string; label: string }[];
type Section = "counters" | "effects" | "rules";
type Child = Node | string | number | false | null | undefined | Child[];

interface Overview {
  revision: number;
  time: number;
  clock: string;
  language: string;
  combat: boolean;
  turn: number;
  date: string | null;
  table: Description | null;
  questions: Question[];
  skip: Skip | null;
  undo?: string | null;
  redo?: string | null;
  undo_text?: string | null;
  redo_text?: string | null;
  undo_revision?: number | null;
  redo_revision?: number | null;
  missing_plugins?: string[];
}

interface Snapshot extends Overview {
  campaign: string;
  role: "gm" | "player" | "spectator";
  characters: Card[];
  last_summary: Summary | null;
  taken_back: Entry[];
}

interface Changed extends Overview {
  characters: Card[];
  removed: string[];
  log: Entry[];
  rules_changed: boolean;
  history_changed: boolean;
  summary?: Account[];
}

interface Reply {
  revision: number;
  log: Entry[];
  result: Args | null;
  unchanged?: true;
  summary?: Account[];
}

interface Summary {
  revision: number;
  summary: Account[];
}

interface PlayersCommand {
  character: string;
  name: string;
  revision: number;
  text: string;
}

interface Account {
  name: string;
  lines: string[];
}

interface Skip {
  kind: string;
  state: "waiting" | "halted";
  remaining: number;
  left: string;
  orders: { name: string; text: string }[];
  reasons: { character: string | null; name: string; text: string }[];
}

interface Card extends Description {
  id: string;
  name: string;
  own: boolean;
  orders: Args;
}

/** What plugins say of a character, or of the table. */
interface Description {
  facts: Args;
  details: { name: string; label: string; audience: Audience }[];
  bars: Bar[];
  badges: Badge[];
  actions: Action[];
  due: { at: number; when: string; why: string; audience: Audience }[];
  faults: string[];
}

interface Badge {
  audience: Audience;
  name: string;
  label: string;
  tone: "info" | "warning" | "danger";
  until?: number;
}

interface Bar {
  audience: Audience;
  name: string;
  label: string;
  value: number;
  maximum: number | null;
  vital: boolean;
  burden: boolean;
  boxes: { label: string; mark: string; meaning: string }[];
}

interface Action {
  label: string;
  command: string;
  args: Args;
  beside?: string;
  pressing?: true;
  asks?: true;
}

interface Entry {
  revision: number;
  time: number;
  when: string;
  character: string | null;
  name: string | null;
  text: string;
  spans: [start: number, end: number][];
  audience: Audience;
  reasons: string[];
  cause: string;
  tag: string;
  weight: "routine" | "normal" | "milestone";
}

interface Question {
  so_far: string[];
  id: string;
  kind: "dice" | "choice" | "number";
  character: string | null;
  name: string;
  about: string;
  plugin: string;
  withdrawable: boolean;
  holds_the_clock: boolean;
  in_skip?: boolean;
  choices?: Field["choices"];
  default?: string | number;
  why: string;
  against: string;
  dice: string;
  count: number;
  lowest: number;
  highest: number;
  step: number;
}

interface Field {
  name: string;
  label: string;
  kind: string;
  plugin: string;
  required: boolean;
  nullable: boolean;
  default: any;
  choices: Choices;
  minimum: number;
  maximum: number;
  target: boolean;
  rolled?: boolean;
  all?: boolean;
  signed?: true;
  empty?: number;
  shortcuts?: string[];
}

interface Command {
  name: string;
  plugin: string;
  title: string;
  summary: string;
  query: boolean;
  on_dead: boolean;
  each?: boolean;
  fields: Field[];
}

interface RuleModule {
  id: string;
  title: string;
  summary: string;
  requires: string[];
  enabled: boolean;
  problem: string | null;
}

interface RuleOption extends Field {
  value: any;
}

interface Invitation {
  spectator: boolean;
  id: number;
  npcs: string[];
  page: string;
  characters: string[];
  names: string[];
}

interface Prospect {
  recovered: number;
  recovered_by_week: number[];
  median_day: number | null;
  p90_day: number | null;
  median_when: string | null;
  p90_when: string | null;
  risks: Record<string, number>;
  costs: Record<string, number>;
}

interface Plan extends Prospect {
  label: string;
  orders: Args;
}

interface Forecast extends Prospect {
  character: string;
  runs: number;
  horizon: number;
  by_when: string;
  margin: number;
  labels: Record<"risks" | "costs", Record<string, string>>;
  comparison: Plan[];
}

/** What an import would bring. */
interface Preview {
  drafts: Draft[];
  size: number;
  total: number;
  unused: string[];
  notes: string[];
}

interface Draft {
  place: number;
  name: string;
  npc: boolean | null;
  count: number;
  cells: Record<string, string>;
  left_out: boolean;
  present?: boolean;
  card?: Card | null;
  notes?: string[];
  problem?: string;
  faulty?: string;
}

interface HealthHistory {
  label: string;
  points: { time: number; value: number; maximum: number | null }[];
}

interface Trial {
  runs: number;
  figures: { label: string; before: number | null; low: number; median: number; high: number }[];
  states: { label: string; share: number }[];
  log: Entry[];
}

/** What a house rule may name in this campaign. */
interface HouseWords {
  entries: HouseEntry[];
  events: { value: string; label: string; values: Testable[] }[];
  facts: Testable[];
  stats: Choices;
  difficulties: Choices;
  rolls: Choices;
  steps: string[];
  gallery: { title: string; changes: Record<string, Args> }[];
}

interface HouseEntry {
  section: Section;
  name: string;
  title: string;
  entry: Args;
  enabled: boolean;
  sentence: string | null;
  waits: string | null;
}

interface Testable {
  value: string;
  label: string;
  kind: string;
  choices: Choices;
}

/** An entry as its form stands, and all the changes that saving it would make. */
interface Saving {
  section: Section;
  name: string;
  entry: Args;
  changes: Args;
}
