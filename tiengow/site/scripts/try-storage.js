// Storage may be blocked or full, and then every use of it throws.

/** What `use()` gives, or nothing if the storage that it uses is blocked or full. */
export function tryStorage(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}
