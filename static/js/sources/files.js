import { UserError } from "../user-error.js";

/**
 * A browser reads a file from disk each time it is sent, and fails as if the connection had if the
 * file was renamed or changed in between. A copy cannot be.
 * @param {File} file
 */
export async function inMemory(file) {
  try {
    return new File([await file.arrayBuffer()], file.name, { type: file.type });
  } catch {
    const advice = "If it is a folder, open one of the pictures inside it.";
    throw new UserError(`“${file.name}” could not be read. ${advice}`, "open-file");
  }
}
