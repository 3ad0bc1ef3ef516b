// What the loader's scripts get from outside them. For type checking only.

/** web_page.cpp writes it. `id` keeps one game's saves and downloads apart from another's. */
declare const game: { name: string; id: string };

interface Manifest {
  executable: string;
  settings: { working_folder?: string }[];
  files: { path: string; size: number }[];
  not_assets?: string[];
}

/** The format is in archive/part.hpp. */
interface Part {
  pieces: { path: string; bytes: Uint8Array<ArrayBuffer>; offset: number; fileSize: number }[];
  folders: string[];
}

// The globals of Emscripten's script. Those that a link may leave out are optional.
declare var Module: Record<string, any>;
declare var FS: any;
declare var IDBFS: any | undefined;
declare var ENV: Record<string, string> | undefined;
declare var MainLoop: { func: unknown } | undefined;
declare var Asyncify: { currData: unknown } | undefined;
declare var EXITSTATUS: number | undefined;
declare var quit_: (status: number, thrown: any) => never;
declare function addRunDependency(name: string): void;
declare function removeRunDependency(name: string): void;

/** `gameship try` defines it. */
declare var gameshipTry: (((runtime: object) => void) & { words?: string[] }) | undefined;
