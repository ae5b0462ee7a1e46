// The requests and replies of `vigil studio` (tools/studio). client.ts has the routes.
//
// The server keeps the traces, and the page keeps the specification's text. Each route demands the
// token: the page in its address, the others in the header `X-Vigil-Token`. Every offset counts
// UTF-16 units of the text that was sent, whose lines end in "\n". Every string is plain text.

import type { Page } from '../model';

/** The end is excluded. */
export interface Span {
  from: number;
  to: number;
}

// The session

export interface Session {
  version: string;
  spec: SpecFile;
  /** Those that were given, then those that were added. */
  traces: Trace[];
  end: 'open' | 'closed';
  /** The URL of `--prometheus`, which alone gets the environment's credentials; or empty. */
  prometheus: string;
  limits: { uploadBytes: number; specBytes: number; tableRows: number };
  catalogue: Catalogue;
}

export interface SpecFile {
  /** Null if the command named none, so that the page can only offer a download. */
  path: string | null;
  /** The same whenever the studio has this file; empty without one. */
  id: string;
  /** As it is on disk now; empty if it is not there yet, or cannot be read. */
  text: string;
  /** Names that content, for `save`. Null if there is no such file. */
  revision: string | null;
  /** Why it cannot be read. */
  error: string | null;
}

export interface Trace {
  id: string;
  name: string;
  origin: 'given' | 'upload' | 'prometheus';
  bytes: number;
  /** It changes with the file, and with what the text declares of how it is read. */
  revision: string;
  /** Declarations that the text lacks, and that these columns and this clock rest on. */
  needs: string[];
  /** Null if there are more than were surveyed; `rows` tells. */
  rows: number | null;
  /** Such as `separator` and `;`. */
  facts: { topic: string; value: string }[];
  /** A `date` needs bounds with a unit; a `number` with no `unit`, and `rows`, bounds without. */
  clock: {
    kind: 'rows' | 'number' | 'date';
    label: string;
    unit: string;
    first: string;
    last: string;
  } | null;
  /** From the first 10,000 rows. */
  columns: Column[];
  /** A specification to begin with, or empty. */
  starter: string;
  /** A trace that is at fault is listed all the same, with its error here. */
  messages: { level: 'note' | 'warning' | 'error'; text: string }[];
}

export interface Column {
  name: string;
  /** The name as a condition spells it, in backticks if need be; empty if none can. */
  spelling: string;
  kind: 'bool' | 'int' | 'number' | 'string' | 'list' | 'record' | 'mixed' | 'empty';
  missing: number;
  /** Of its numbers. */
  least: number | null;
  most: number | null;
  /** The commonest first. `literal` is the value as a condition spells it. */
  common: { text: string; literal: string; count: number }[];
}

// The builder
//
// An entry is `require NAME <per>: <scope>, <pattern> <probability>.` Its parts are joined by
// spaces.

export interface Catalogue {
  scopes: Form[];
  patterns: Form[];
  per: Choice;
  probability: Choice;
}

export interface Form {
  id: string;
  /** A heading under which to list it. */
  group: string;
  label: string;
  help: string;
  parts: Part[];
}

export type Part = Words | Slot | Choice | Repeat;

export interface Words {
  kind: 'words';
  text: string;
}

/**
 * What the user fills in. A `condition` is written in braces, and the rest as it is: a `duration`
 * such as `5` or `5 s`, a `count`, a `share` such as `99%`, or `keys`: columns, with commas.
 */
export interface Slot {
  kind: 'condition' | 'duration' | 'count' | 'share' | 'keys';
  /** Such as `P`. It is unique in a sentence, but for the rounds of a Repeat. */
  name: string;
  label: string;
}

/** The first option is the default. It has no parts if the whole may be left out. */
export interface Choice {
  kind: 'choice';
  name: string;
  label: string;
  options: { label: string; parts: Part[] }[];
}

/** One round or more, as the links of a chain. */
export interface Repeat {
  kind: 'repeat';
  name: string;
  label: string;
  parts: Part[];
}

// The table

export interface RowsRequest {
  trace: string;
  /** Rows count from 0, in the order of the file. */
  from: number;
  /** At most `limits.tableRows`. */
  count: number;
  /** The specification, if there is one: it may say how the trace is split into rows. */
  text?: string;
}

export interface Table {
  columns: string[];
  /** Of the whole trace, or as far as `error`. */
  total: number;
  /** A missing cell is null. */
  rows: { row: number; line: number; cells: (string | null)[] }[];
  error: string | null;
}

// Checks

export interface CheckRequest {
  text: string;
  /** Ids. With none there is no page. */
  traces: string[];
  /** To draw only this stretch, more finely; in the numbers of the page's slices. */
  window?: { from: number; to: number };
  /** To draw only the rows of this key. */
  key?: string;
  /** Whether more rows may come. The default is the command's. */
  end?: 'open' | 'closed';
}

export interface Checked {
  diagnostics: Diagnostic[];
  tokens: Token[];
  /** These two are empty if a diagnostic is an error. */
  properties: Property[];
  parameters: Parameter[];
  /** Null then too. A trace's own fault is in its TraceView. */
  page: Page | null;
}

export interface Diagnostic {
  severity: 'error' | 'warning';
  /** Null for a fault of a flag. */
  place: (Span & { line: number; column: number }) | null;
  message: string;
  help: string;
  notes: (Span & { message: string })[];
}

/** In order, and apart. They come from the compiler's scanner, for faulty text too. */
export interface Token extends Span {
  kind: 'comment' | 'keyword' | 'phrase' | 'name' | 'number' | 'string' | 'operator' | 'bracket';
}

export interface Property extends Span {
  name: string;
  /** Its MTL, after any `let` entries. Empty for ParTraP. */
  formula: string[];
  /** Sentences. */
  meaning: string[];
}

/** A number that can be dragged or refined. Its span is that of its digits. */
export interface Parameter extends Span {
  id: string;
  role: string;
  digits: string;
  value: number;
  /** Such as `ms`, or empty. */
  unit: string;
  /** The comparison, interval or bound in which it is first used. */
  context: string;
  /** The same digits in a closing `before {P}`, which must be edited alike. */
  echoes: Span[];
  isConst: boolean;
  /** `--set` gives its value, so to edit its digits has no effect. */
  isSet: boolean;
  properties: string[];
}

export interface RefineRequest {
  text: string;
  traces: string[];
  /** Ids. With none, each in turn. */
  parameters?: string[];
  /** Such as `99%`. */
  share?: string;
  /** Then the others are ignored. */
  property?: string;
  /** Whether to look for other scopes and patterns too. By default it does. */
  suggests?: boolean;
  end?: 'open' | 'closed';
}

/** What `vigil refine --format json` prints; see docs/refine.md. */
export type Refinement = Record<string, unknown>;

// Examples

export interface ExampleRequest {
  text: string;
  /** The name of one of its properties. */
  property: string;
  violating: boolean;
  /** How many different ones to pass over. At most 15. */
  skip: number;
}

export interface ExampleAnswer {
  /** But for `found`, there is no further trace: at all, up to some length, or in the time. */
  outcome: 'found' | 'proved' | 'bounded' | 'timeout' | 'undecided' | 'unavailable';
  example: Example | null;
  /** Sentences: why there is none, and what is unknown or assumed. */
  notes: string[];
}

export interface Example {
  /** The trace, as JSON Lines. */
  lines: string;
  /** Whether the text would have it read as such, which it would not under `lines`. */
  opens: boolean;
  /** The clock's field, its unit or nothing, and each row's time. */
  clock: string;
  unit: string;
  times: string[];
  /** Those that the property reads. A cell is JSON, or null if it is missing. */
  fields: { name: string; cells: (string | null)[] }[];
  /** What is so on each row. */
  lanes: { kind: 'condition' | 'scope' | 'violation'; label: string; on: boolean[] }[];
  /** The report's lines on the first violation. */
  explanation: string[];
}

// Mining

export interface MineRequest {
  /** It says how the traces are read, and need have no requirement. */
  text: string;
  traces: string[];
  /** The least share of a rule's triggers that must hold, from 0.5. By default 1. */
  confidence?: number;
}

export interface Mined {
  /** The best first; at most 30. */
  rules: MinedRule[];
  /** The lines that a file of just these rules would start with. */
  declarations: string[];
  rows: number;
  /** How many rules were found besides. */
  more: number;
  notes: string[];
}

export interface MinedRule {
  name: string;
  /** What follows `require NAME`. */
  body: string;
  fields: string[];
  key: string[];
  sentence: string;
  triggers: number;
  /** The triggers that hold. */
  support: number;
  /** Support, confidence, lift and leverage, as `vigil mine` words them. */
  measures: string;
  /** The first few of the others. `trace` is an id. */
  anomalies: { trace: string; name: string; row: number; line: number; why: string }[];
}

/** Mined rules, and the text that they are to stand in. */
export interface GraftRequest {
  text: string;
  rules: Pick<MinedRule, 'name' | 'body' | 'fields'>[];
  declarations: string[];
}

/** See docs/mine-against.md. */
export interface Standing {
  kind: 'same' | 'implied' | 'tighter' | 'lacking' | 'undecided' | 'unfit';
  /** Such as `implied by A and B`. */
  words: string;
  /** The contradicted requirements in whose place it stands. */
  replaces: string[];
}

export interface Compared {
  /** By rule. */
  standings: Standing[];
  notes: string[];
}

export interface MinedEntry {
  name: string;
  /** What to append: the declarations that it needs, and the rule. Null if it is there already. */
  text: string | null;
}

export interface PrometheusRequest {
  url: string;
  /** Each becomes a column. */
  queries: { name: string; query: string }[];
  /** As the flags of these names take them. By default: the last hour, in steps of 15 s. */
  from?: string;
  to?: string;
  range?: string;
  step?: string;
}

export interface SaveRequest {
  text: string;
  /** That of the content which the text replaces. */
  revision: string | null;
}

// The client

/**
 * `changed`: the file is not as `revision` says. To go on, load `disk.text`, or save again with
 * `disk.revision`. `unreachable`: the server has gone.
 */
export type FailureCode =
  'request' | 'forbidden' | 'missing' | 'large' | 'changed' | 'failed' | 'busy' | 'unreachable';

export interface FailureBody {
  code: FailureCode;
  message: string;
  disk?: SpecFile;
}
