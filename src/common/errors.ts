/** Stable words that scripts and agents may branch on. */
export type ErrorType =
  | 'invalid_arguments'
  | 'unknown_action'
  | 'document_not_found'
  | 'document_damaged'
  | 'notebook_closed'
  | 'encrypted_notebook'
  | 'repo_key_missing'
  | 'node_not_found'
  | 'version_missing'
  | 'not_in_version'
  | 'version_damaged'
  | 'stale_change'
  | 'change_blocked'
  | 'operation_not_found'
  | 'already_undone'
  | 'state_changed'
  | 'idempotency_conflict'
  | 'readback_mismatch'
  | 'workspace_busy'
  | 'read_only'
  | 'record_damaged'
  | 'newer_format'
  | 'notebook_not_found'
  | 'block_not_found'
  | 'ambiguous_target'
  | 'asset_not_found'
  | 'asset_exists'
  | 'asset_in_use'
  | 'scan_incomplete'
  | 'unsupported_image'
  | 'template_not_found'
  | 'template_exists'
  | 'template_error'
  | 'action_disabled'
  | 'permission_denied'
  | 'confirmation_required'
  | 'confirmation_declined'
  | 'preflight_required'
  | 'local_file_error'
  | 'limit_exceeded'
  | 'unauthorized'
  | 'kernel_unreachable'
  | 'kernel_error'
  | 'cancelled'
  | 'internal_error';

/** A failure whose message names the cause and the next step. */
export class ArchivistError extends Error {
  constructor(
    readonly type: ErrorType,
    message: string,
    readonly details: Readonly<Record<string, unknown>> = {},
  ) {
    super(message);
  }

  toJSON(): Record<string, unknown> {
    return { type: this.type, message: this.message, ...this.details };
  }
}

export function isError(error: unknown, ...types: ErrorType[]): error is ArchivistError {
  return error instanceof ArchivistError && types.includes(error.type);
}

export function toArchivistError(error: unknown): ArchivistError {
  if (error instanceof ArchivistError) return error;
  if (error instanceof Error && error.name === 'AbortError') return new ArchivistError('cancelled', 'Cancelled.');
  return new ArchivistError('internal_error', error instanceof Error ? error.message : String(error));
}

/** For `catch`: turns the given kinds of failure into `undefined` and lets every other through. */
export function tolerate(...types: ErrorType[]): (error: unknown) => undefined {
  return (error) => {
    if (!isError(error, ...types)) throw error;
  };
}
