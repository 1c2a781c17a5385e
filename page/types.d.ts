// What the scripts and effects/page say to each other.

type Pixel = [x: number, y: number];

type Command =
    {do: 'restart'|'turn'|'link'}|{do: 'play', on: boolean}|
    {do: 'frame'|'step'|'hasten', by: 1|-1}|{do: 'seek', frame: number, step?: number}|
    {do: 'pace', stage: number}|{do: 'slide', control: number, number: number}|
    {do: 'type', control: number, text: string}|
    {do: 'pick', control: number, index: number, option: number}|
    {do: 'cell', control: number, index: number, on: boolean}|{do: 'grip', literal: number}|
    {do: 'drag'|'nudge', by: number, fine: boolean}|{do: 'preset', name: string}|
    {do: 'follow', link: string}|{do: 'visit', fragment: string}|{do: 'cover', index: number}|
    {do: 'hover'|'select', pixel: Pixel|null}|{do: 'source', tidy: boolean};

type Send = (...commands: Command[]) => void;

interface Control {
  name: string;
  kind: 'slider'|'int'|'toggle'|'choice'|'colour'|'pattern'|'ramp'|'glyph'|'sequence';
  help: string;
  options: string[];
  /** One for each option. */
  colours?: string[];
  range?: {whole: boolean, grain: number};
}

interface Layout {
  controls: Control[];
  presets: string[];
  paces: string[];
  canTidy: boolean;
  tabWidth: number;
}

interface Value {
  text: string;
  low: string;
  high: string;
  /** Each item's option. */
  picks: number[];
  cells: boolean[];
}

type Run = [text: string, kind: string, literal?: number, name?: string];

interface SourceFile {
  name: string;
  lines: {number: number, runs: Run[]}[];
}

/** Some code: its file and row in the listing, its line's number, and its first and last run. */
interface Place {
  file: number;
  row: number;
  number: number;
  first: number;
  last: number;
  code: string;
}

interface KeyEntry {
  colour: string;
  label: string;
}

interface State {
  frame: number;
  frames: number;
  step: number;
  steps: number;
  playing: boolean;
  /** The picture is a preview, until an exact run catches up. */
  settling: boolean;
  pace: number;
  /** Seconds until there is more to do, if ever. */
  due?: number;

  width: number;
  height: number;
  redrawn: boolean;
  /** If it was redrawn: the picture's, and then any cover's. */
  pixels?: Uint8ClampedArray;
  covers: string[];
  cover: number;
  key: KeyEntry[];
  pointed?: {pixel: Pixel, colour: string, reads: Pixel[], value?: string, story?: string};
  lit?: Place|null;

  /** Why the effect does not run, and why a command was not obeyed. */
  problem?: string;
  refusal?: string;

  // These come only in answer to commands, and the values only to those that may change them.
  values?: {controls: Value[], numbers: Record<string, string>, preset: string};
  source?: SourceFile[];
  link?: string;
}

interface PlayerExports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  page_request(size: number): number;
  page_answer(): number;
  page_pixels(): number;
  page_pixels_size(): number;
}

// Debian's TypeScript is older than this.
declare class DecompressionStream extends TransformStream<Uint8Array, Uint8Array> {
  constructor(format: 'gzip'|'deflate');
}
