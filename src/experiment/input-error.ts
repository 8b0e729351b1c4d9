/** Something wrong in what the user gave us. Its message is complete, and is shown without a stack trace. */
export class InputError extends Error {
  override readonly name = 'InputError';
}
