import { AppBridge, PostMessageTransport } from '@modelcontextprotocol/ext-apps/app-bridge';

/** What a chat client does with an App's tool call. The test gives the page `callTool`, its way to the server. */
window.showApp = async ({ html, input, result, hostContext }) => {
  const frame = document.querySelector('iframe');
  const bridge = new AppBridge(null, { name: 'Test host', version: '1' }, { serverTools: {} }, { hostContext });
  bridge.oncalltool = (params) => window.callTool(params);
  bridge.addEventListener('sizechange', ({ height }) => (frame.style.height = `${height}px`));
  bridge.addEventListener('initialized', async () => {
    await bridge.sendToolInput({ arguments: input });
    await bridge.sendToolResult(result);
  });
  await bridge.connect(new PostMessageTransport(frame.contentWindow, frame.contentWindow));
  const policy = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'";
  frame.srcdoc = html.replace('<head>', `<head><meta http-equiv="Content-Security-Policy" content="${policy}">`);
};
