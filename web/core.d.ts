/** What the page uses of `emulator/core.js`: RetroArch and PCSX ReARMed, built by Emscripten. */
interface Core {
  HEAPU8: Uint8Array;
  FS: {
    filesystems: { IDBFS: object };
    mkdirTree(path: string): void;
    mount(type: object, options: object, path: string): void;
    syncfs(isLoading: boolean, done: () => void): void;
    writeFile(path: string, data: string | Uint8Array): void;
  };
  callMain(words: string[]): void;
  resumeMainLoop(): void;
  _simulate_input(port: number, input: number, value: number): void;
  _cmd_savefiles(): void;
}

declare function EJS_Runtime(options: object): Promise<Core>;
