import type { ServerContext } from '@modelcontextprotocol/server';
import type { Job } from '../common/async';

const LEAST_INTERVAL = 100;

/** MCP's progress may only rise, while each phase of an action counts from one again. So the phases are added up. */
export function progressReporter({ mcpReq }: ServerContext): Job['onProgress'] {
  const progressToken = mcpReq._meta?.progressToken;
  if (progressToken === undefined) return undefined;
  let earlier = 0;
  let last = 0;
  let sent = { at: 0, progress: 0 };
  return (done, total) => {
    if (done <= last) earlier += last;
    last = done;
    const progress = earlier + done;
    if (progress <= sent.progress || Date.now() - sent.at < LEAST_INTERVAL) return;
    sent = { at: Date.now(), progress };
    const params = { progressToken, progress, total: earlier + total };
    // A client that has gone cancels the work by itself.
    mcpReq.notify({ method: 'notifications/progress', params }).catch(() => undefined);
  };
}
