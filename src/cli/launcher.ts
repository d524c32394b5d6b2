/** The services that bin/gridsearch.cjs passes to `main`, because they depend on the files of the installed package. */
export interface Launcher {
  /** The path of the module whose `loadProgram` a worker thread calls. */
  readonly path: string;
  /** Bundles the browser script of a lesson. */
  buildLesson(): Promise<string>;
}
