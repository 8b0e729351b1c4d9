export interface OutputFile {
  /** Inside the results folder, with forward slashes. */
  path: string;
  content: string | Uint8Array;
}
