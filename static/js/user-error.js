/** Something that the reader can put right. The message says how. */
export class UserError extends Error {
  /**
   * @param {string} message
   * @param {"retry-source" | "retry-camera" | "take-photo" | "open-file"} [action] the button to offer
   */
  constructor(message, action) {
    super(message);
    this.action = action;
  }
}
