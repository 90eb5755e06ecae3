import { randomUUID } from 'node:crypto';
import {
  type CallToolResult,
  inputRequired,
  type InputRequiredResult,
  inputResponse,
  type ServerContext,
} from '@modelcontextprotocol/server';
import type { Job } from '../common/async';
import { ArchivistError } from '../common/errors';
import { PATIENCE } from './app-contract';
import { progressReporter } from './progress';
import { toolFailure, toolResult } from './results';

type Reply = CallToolResult | InputRequiredResult;

export type Work = (job: Job, confirm: (question: string) => Promise<boolean>) => Promise<object>;

/** The requests of one tool call. Each question ends one, and its answer comes with the next. */
class Call {
  readonly stop = new AbortController();
  reply: (reply: Reply) => void = () => undefined;
  onProgress: Job['onProgress'];

  /** Goes on with the work on behalf of this request, until there is something to reply. */
  async serve(request: ServerContext, proceed: () => void): Promise<Reply> {
    const { signal } = request.mcpReq;
    const cancel = (): void => this.stop.abort();
    if (signal.aborted) cancel();
    signal.addEventListener('abort', cancel);
    this.onProgress = progressReporter(request);
    const reply = await new Promise<Reply>((resolve) => {
      this.reply = resolve;
      proceed();
    });
    signal.removeEventListener('abort', cancel);
    return reply;
  }
}

/**
 * Runs tool calls that may have to ask the user. The work is held while its question is out, not begun again with the
 * answer, so a yes commits the very plan that was shown. For older clients the SDK turns this into `elicitation/create`.
 */
export class Calls {
  private readonly waiting = new Map<string, { call: Call; answer: (yes: boolean) => void }>();

  handle(request: ServerContext, work: Work): Promise<Reply> {
    const state = request.mcpReq.requestState<string>();
    return state === undefined ? this.begin(request, work) : this.resume(request, state);
  }

  private begin(request: ServerContext, work: Work): Promise<Reply> {
    const call = new Call();
    const job: Job = { signal: call.stop.signal, onProgress: (done, total) => call.onProgress?.(done, total) };
    return call.serve(request, () => {
      void work(job, (question) => this.ask(call, question))
        .then(toolResult)
        .catch(toolFailure)
        .then((result) => call.reply(result));
    });
  }

  private async resume(request: ServerContext, state: string): Promise<Reply> {
    const held = this.waiting.get(state);
    if (!held) {
      const message = 'That confirmation was already used or has expired, so it did nothing. Call the action again.';
      return toolFailure(new ArchivistError('confirmation_required', message));
    }
    const response = inputResponse(request.mcpReq.inputResponses, 'confirmation');
    return held.call.serve(request, () => held.answer(response.kind === 'elicit' && response.action === 'accept'));
  }

  private ask(call: Call, question: string): Promise<boolean> {
    // Unguessable and good for one answer, so the state needs no signature.
    const requestState = randomUUID();
    return new Promise((resolve) => {
      const answer = (yes: boolean): void => {
        clearTimeout(expiry);
        this.waiting.delete(requestState);
        resolve(yes);
      };
      const expiry = setTimeout(answer, PATIENCE, false).unref();
      this.waiting.set(requestState, { call, answer });
      const confirmation = inputRequired.elicit({
        message: question,
        requestedSchema: { type: 'object', properties: {} },
      });
      call.reply(inputRequired({ inputRequests: { confirmation }, requestState }));
    });
  }
}
