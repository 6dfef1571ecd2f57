/** What the page uses of `emulator/core.js`: RetroArch and PCSX ReARMed, built by Emscripten. */
interface Core {
  HEAPU8: Uint8Array;
  FS: {
    mkdirTree(path: string): void;
    writeFile(path: string, data: string | Uint8Array): void;
  };
  callMain(words: string[]): void;
  resumeMainLoop(): void;
  _simulate_input(port: number, input: number, value: number): void;
}

declare function EJS_Runtime(options: object): Promise<Core>;
