import { type CallToolResult, type ImageContent, STDIO_DEFAULT_MAX_BUFFER_SIZE } from '@modelcontextprotocol/server';
import { ArchivistError, toArchivistError } from '../common/errors';

/** A client drops the whole connection at a longer message. Some room is left for the envelope. */
const LARGEST_RESULT = STDIO_DEFAULT_MAX_BUFFER_SIZE - 2 ** 17;

/** The same JSON twice, since some clients show the model only the text. An image follows it, outside the JSON. */
export function toolResult(result: object): CallToolResult {
  const { content, ...metadata } = result as { content?: unknown };
  const images = Array.isArray(content) ? (content as ImageContent[]) : undefined;
  const structuredContent = images ? metadata : { ...result };
  const answer: CallToolResult = {
    content: [{ type: 'text', text: JSON.stringify(structuredContent) }, ...(images ?? [])],
    structuredContent,
  };
  if (Buffer.byteLength(JSON.stringify(answer)) <= LARGEST_RESULT) return answer;
  throw new ArchivistError(
    'limit_exceeded',
    images
      ? 'Over MCP an image may have about 7 MiB, as clients take no message over 10 MiB, and this one has more. extract_doc writes it to disk.'
      : 'The result is past the 10 MiB that an MCP message may have. Ask for less: a smaller page, limit or maxDepth.',
  );
}

export function toolFailure(cause: unknown): CallToolResult {
  return { ...toolResult({ error: toArchivistError(cause).toJSON() }), isError: true };
}
