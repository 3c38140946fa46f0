// Written by `PIPMILL_BLESS=1 cargo test --test desk_types`.

export type Appraisal = {
  puzzle: Puzzle | null;
  par_rate: number | null;
  explanation: Explanation | null;
  idle_walls: Array<Array<number>>;
  idle_chips: Array<Face>;
  objections: Array<Finding>;
  grouped: Array<Finding>;
};
export type Audit = {
  checked: number;
  findings: Array<Finding>;
  past_boards?: number;
  collections?: number;
};
export type BankedView = {
  id: number;
  code: Board;
  par: number;
  routes: number;
  difficulty: Difficulty;
  idea: Idea;
  generated: boolean;
  tier: string | null;
  author: string;
  note: string | null;
  fits: Array<Date>;
  route?: Route;
  themes?: Array<Theme>;
};
export type Board = string;
export type BoardPlays = {
  date: Date | null;
  weekday: Weekday | null;
  number: number | null;
  revision: number;
  code: Board;
  par: number;
  plays: number;
  finished: number;
  gave_up: number;
  at_par: number;
  stars: Array<number>;
  median_seconds: number | null;
  rating: number;
  error: number;
  provisional: boolean;
  predicted: number;
  surprising: boolean;
  difficulty: Score;
  par_rate: number | null;
  slips?: Array<Slip>;
  revisions?: Array<BoardPlays>;
};
export type BoardView = {
  code: Board;
  revision: number;
  par: number;
  routes: number;
  walk: number;
  difficulty: Difficulty;
  par_rate: number | null;
  origin: Origin;
  sketched: boolean;
  waiver: Waiver | null;
  waived: Array<string>;
  route?: Route;
  themes?: Array<Theme>;
  idea?: Idea;
  slack?: number;
  legs?: Array<Leg>;
  chip_by_chip?: number;
  walkthrough?: Array<string>;
};
export type Candidate = {
  id: string;
  code: Board;
  revision: number;
  par: number;
  routes: number;
  walk: number;
  difficulty: Difficulty;
  par_rate: number | null;
  origin: Origin;
  sketched: boolean;
  waiver: Waiver | null;
  waived: Array<string>;
  route?: Route;
  themes?: Array<Theme>;
  idea?: Idea;
  slack?: number;
  legs?: Array<Leg>;
  chip_by_chip?: number;
  walkthrough?: Array<string>;
};
export type Change = {
  action: string;
  entry: number | null;
  changes: Array<DayChange>;
  notices: Array<string>;
};
export type ChapterView = {
  title: string;
  text: string | null;
  trick: Trick | null;
  places: Array<PlaceView>;
};
export type CollectedView = {
  code: Board;
  par: number;
  difficulty: Score;
  generated: boolean;
};
export type CollectionName = string;
export type CollectionState = "draft" | "released" | "exported";
export type CollectionSummary = {
  name: CollectionName;
  title: string;
  revision: number;
  count: number;
  state: CollectionState;
  exported_revision: number | null;
};
export type CollectionView = {
  name: CollectionName;
  title: string;
  revision: number;
  count: number;
  state: CollectionState;
  exported_revision: number | null;
  chapters: Array<ChapterView>;
};
export type Content = {
  code: Board;
  par: number;
  difficulty: Score;
  revision: number;
} | {
  par: number;
  ceiling: number;
  revision: number;
} | string | boolean | Date | number | {
  id: number;
  code: Board;
  par: number;
  author: string;
  note: string | null;
} | {
  name: CollectionName;
  title: string;
  count: number;
  revision: number;
  released: boolean;
} | {
  collection: CollectionName;
  number: number;
  code: Board;
  par: number;
};
export type DailyGame = "pipstep" | "pipfold";
export type Date = string;
export type DatedNote = {
  date: Date;
  by: string;
  at: string;
  board: Board;
  text: string;
  read: boolean;
};
export type DayChange = {
  date: Date | null;
  field: string;
  before: Content | null;
  after: Content | null;
};
export type DayState = "draft" | "released";
export type DayView = {
  date: Date;
  weekday: Weekday;
  number: number | null;
  state: DayState;
  tier: string;
  title: string | null;
  note: string | null;
  locked: boolean;
  approved: boolean;
  approved_by: string | null;
  approved_at: string | null;
  approval_claimed: boolean | null;
  tester_notes: Array<TesterNote>;
  pipstep: BoardView | null;
  pipfold: TrayView | null;
};
export type Deliveries = {
  place: string;
  is_site: boolean;
  corrections: Array<Delivery>;
};
export type Delivery = {
  date: Date;
  game: string;
  revision: number;
  reason: string;
  stage: Stage;
};
export type Difficulty = {
  score: Score;
  label: Level;
  parts: Array<Part>;
};
export type ErrorDetails = {
  kind: string;
  message: string;
  findings: Array<Finding>;
  grouped: Array<Finding>;
  waivable: boolean;
};
export type ErrorJson = {
  error: ErrorDetails;
};
export type Explanation = {
  idea: Idea;
  slack: number;
  legs: Array<Leg>;
  chip_by_chip: number;
  walkthrough: Array<string>;
};
export type Face = number;
export type Finding = {
  date: Date | null;
  game: DailyGame | null;
  kind: string;
  severity: Severity;
  message: string;
  claimed?: number;
  proved?: number;
  route?: Route;
  line?: number;
  item?: number;
  number?: number;
};
export type Fitted = {
  boards: number;
  plays: number;
  held_out: HeldOut;
  lead: number;
  lead_needed: number;
  wins: boolean;
  base: number;
  weights: Record<string, number>;
  errors: Record<string, number>;
  usual_miss: number;
  applied: boolean;
  model: number | null;
  change: Change | null;
  warnings: Array<string>;
};
export type FoundBoard = {
  date: Date | null;
  weekday: Weekday | null;
  number: number | null;
  id: number | null;
  state: string;
  tier: string | null;
  code: Board;
  size: number;
  chips: number;
  par: number;
  difficulty: Scored;
  idea: Idea;
  rating?: number;
  title: string | null;
  note: string | null;
  author: string | null;
  locked: boolean;
  approved: boolean;
  route?: Route;
  themes?: Array<Theme>;
};
export type Game = Array<Turn>;
export type Games = {
  pim: Game;
  hazel: Game;
  bram: Game;
  juno: Game;
  otis: Game;
  ceiling: Game;
};
export type Gate = "size" | "chips" | "walls" | "sealed" | "par" | "idle_chip" | "idle_wall" | "routes" | "span" | "walk" | "difficulty" | "wall_pattern" | "top_face" | "brief";
export type Hand = Array<number>;
export type HeldOut = {
  par: number;
  built_in: number;
  fitted: number;
};
export type HistoryEntry = {
  id: number;
  at: string;
  who: string;
  claimed: boolean;
  action: string;
  reason: string | null;
  undone: boolean;
  undoable: boolean;
  changes: Array<DayChange>;
};
export type Hold = Array<number>;
export type House = {
  pim: number;
  hazel: number;
  bram: number;
  juno: number;
  otis: number;
};
export type Idea = "plain" | "choice" | "order" | "sacrifice";
export type Inbox = {
  seen: number;
  unapproved: Array<Date>;
  due_on: Date | null;
  requires_approval: boolean;
  notes: Array<DatedNote>;
  corrections: Array<Delivery>;
  trouble: Array<string>;
};
export type Lapse = {
  turn: number;
  rolls_left: number;
  dice: Hand;
  chosen: string;
  best: string;
  players: number;
  loss: number;
};
export type LastBackup = {
  file: string | null;
  today: Date | null;
  made_at: number | null;
  copied: boolean;
  failure: string | null;
};
export type LastRun = {
  today: Date;
  ended_at: number;
  failure: string | null;
  warnings: Array<string>;
  succeeded_at: number | null;
  required_approval: boolean;
};
export type Leg = {
  face: Face;
  route: Route;
  slack: number;
  idea: Idea;
};
export type Level = "easy" | "medium" | "hard" | "fiendish";
export type Live = {
  last: Date | null;
  days_left: number;
  matches: boolean;
};
export type Origin = "generated" | "picked" | "handmade" | "adopted";
export type Outline = {
  today: Date;
  launch: Date;
  first: Date;
  history_from: Date | null;
  last: Date | null;
  released_through: Date | null;
  seen: number;
  undoable: string | null;
  undoable_by: string | null;
  redoable: string | null;
  who: string;
};
export type Part = {
  name: Trait;
  count: number;
  points: Score;
};
export type PlaceView = {
  number: number;
  board: CollectedView | null;
};
export type PlaysReport = {
  players: number;
  spread: number | null;
  usual_miss: number | null;
  model: number | null;
  days: Array<BoardPlays>;
  week: Week | null;
  trays: Array<TrayPlays>;
  warnings: Array<string>;
};
export type Puzzle = {
  code: Board;
  par: number;
  routes: number;
  route: Route;
  walk: number;
  difficulty: Difficulty;
  themes: Array<Theme>;
};
export type Role = "tester" | "editor";
export type Route = string;
export type Score = number;
export type ScoreBox = string;
export type Scored = {
  score: Score;
  label: Level;
};
export type Severity = "error" | "warning" | "waived" | "unchecked";
export type SiteState = "up" | "behind" | "down" | "wrong";
export type Sketch = string;
export type Slip = {
  after: number;
  x: number;
  y: number;
  roll: "U" | "D" | "L" | "R" | null;
  players: number;
};
export type Stage = "waiting" | "published" | "arrived";
export type Status = {
  healthy: boolean;
  today: Date;
  calendar: string;
  launch: Date;
  released_through: Date | null;
  drafts_through: Date | null;
  drafts_left: number;
  corrections_waiting: number;
  last_run: LastRun | null;
  last_backup: LastBackup | null;
  deployed: Live | null;
  site: SiteState | null;
  unapproved: Array<Date>;
  misfits: Array<Date>;
  problems: Array<string>;
};
export type TesterNote = {
  by: string;
  at: string;
  board: Board;
  text: string;
  read: boolean;
};
export type Theme = "loop" | "closed_flag" | "wrong_face" | "near_trap" | "backtrack" | "homecoming";
export type Tier = {
  size: number;
  chips: Array<number>;
  walls: Array<number>;
  par: Array<number>;
  difficulty: Array<Score>;
  max_routes: number;
  tight: boolean;
  above_walk: boolean;
  use_space: boolean;
  idea?: Array<Idea>;
  max_slack?: number;
  max_leg?: number;
  chip_by_chip: boolean;
  par_rate?: Array<number>;
  themes?: Array<Theme>;
  numbers?: Array<Face>;
  symmetric: boolean;
  sketch?: Sketch;
};
export type Trait = "par" | "stumbles" | "longest_leg" | "detours" | "tempting_orders";
export type Tray = string;
export type TrayDifficulty = {
  score: Score;
  label: string;
};
export type TrayPlays = {
  date: Date | null;
  number: number | null;
  plays: number;
  finished: number;
  otis: number;
  beat_otis: number;
  median: number | null;
  best: number | null;
  median_seconds: number | null;
  scores?: Array<[number, number]>;
  decisions?: Array<Lapse>;
};
export type TrayView = {
  revision: number;
  par: number;
  ceiling: number;
  house: House;
  difficulty: TrayDifficulty;
  tray?: Tray;
  games?: Games;
};
export type Trend = "falls" | "unclear" | "rises";
export type Trick = "tip" | "line" | "turn" | "detour" | "choice" | "order" | "sacrifice";
export type Turn = {
  holds: Array<Hold>;
  box: ScoreBox;
};
export type Waiver = {
  gates: Array<Gate>;
  reason: string;
};
export type Week = {
  trend: Trend;
  weekdays: Array<WeekdayRating>;
};
export type Weekday = "Monday" | "Tuesday" | "Wednesday" | "Thursday" | "Friday" | "Saturday" | "Sunday";
export type WeekdayRating = {
  weekday: Weekday;
  boards: number;
  rating: number;
  error: number;
  step: Trend | null;
};
export type You = {
  name: string;
  role: Role;
  signed_in: boolean;
  calendar: string;
};
