// What the Go side writes as JSON, and what Go's wasm_exec.js provides.

/** browser.Tools */
interface Tools {
  Compile: string;
  Link: string;
  FrontEnd: string;
  Drawer: string;
  Index: string;
  Always: string[];
  Sizes: Record<string, number>;
}

/** browser.Notebook */
interface BuiltNotebook {
  Ahead: Record<number, Run>;
  Wanted: string[];
}

/** plan.Cell */
interface SourceCell {
  Source: string;
  MayFail: boolean;
}

/** plan.Job */
interface Job {
  Key: string;
  Tool: "compile" | "link";
  Args: string[];
  Files: Record<string, string>;
  Inputs: string[];
}

/** plan.Run */
interface Run {
  Jobs?: Job[] | null;
  Program: string;
  Steps: { Show?: Output }[] | null;
  PlacesLogs?: boolean;
  IsTraced?: boolean;
}

/** steps.Ending */
interface Ending {
  Failure?: { Kind: string; Message: string; Frames: object[] | null };
  Crash?: string;
  Complaint?: string;
  Trace?: object;
}

type Bundle = Record<string, unknown>;

/** output.Output */
interface Output {
  Type: "stream" | "display_data" | "execute_result" | "error" | "clear_output" | "update_display_data";
  Name?: string;
  Text?: string;
  Data?: Bundle | null;
  Metadata?: Bundle | null;
  Error?: { Name: string; Value: string; Traceback: string[] } | null;
  DisplayID?: string;
  ClearNow?: boolean;
}

/** panel.Value */
interface ControlValue {
  Number: number;
  Text: string;
  Checked: boolean;
}

/** panel.Control */
interface Control {
  Kind: "int slider" | "float slider" | "choice" | "checkbox" | "text" | "button";
  Key: string;
  Label: string;
  Min: number;
  Max: number;
  Step: number;
  Options: string[] | null;
  Value: ControlValue;
}

/** panel.Request */
interface Redraw {
  ID: number;
  Values: Record<string, ControlValue>;
  Pressed: string;
}

/** output.Drawing */
interface Drawing {
  ID: number;
  Controls: Control[] | null;
  Outputs: Output[] | null;
}

/** program.message, or what program-worker.js adds to it. */
interface ProgramMessage {
  Output?: Output;
  Preview?: Output[];
  Prompt?: string;
  Stray?: Ending["Failure"];
  Ending?: Ending;
  Panel?: Drawing;
  Written?: Record<string, Bytes>;
}

/** program.order, or what starts the program. */
interface ProgramOrder {
  Steps?: Run["Steps"];
  Redraw?: Redraw;
  Answer?: string;
  program?: Linked;
  files?: Record<string, Bytes>;
}

/** What importingMemory returns. */
interface Linked {
  module: Bytes;
  megabytes: number;
}

type Bytes = Uint8Array<ArrayBuffer>;
type Progress = (loaded: number, total: number) => void;

declare class Go {
  argv: string[];
  env: Record<string, string>;
  importObject: WebAssembly.Imports;
  exit: (code: number) => void;
  run(instance: WebAssembly.Instance): Promise<void>;
  _resume(): void;
  _scheduledTimeouts: Map<number, number>;
}

declare module "*/wasm_exec.js";
