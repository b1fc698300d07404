/** The text of whatever was thrown. The engine rejects with plain strings too. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
