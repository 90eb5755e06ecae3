import { getActiveEditor, getAllEditor, type IProtyle, type Plugin } from 'siyuan';
import type { HostEventBus } from '../ui/events';
import type { OpenDocument } from '../ui/host';

interface Push {
  cmd?: string;
  data?: { rootID?: string; id?: string; ids?: string[]; title?: string };
}

/** Follows which document is open, and reports edits. Focus on one of our tabs leaves the last document the open one. */
export function followOpenDocument(plugin: Plugin, events: HostEventBus): () => OpenDocument | undefined {
  let last: IProtyle | undefined;
  const switched = (): void => events.emit('switched', undefined);
  // The editor has not yet taken in these events when plugins hear of them.
  const switchedSoon = (): void => void setTimeout(switched, 50);

  plugin.eventBus.on('switch-protyle', ({ detail }) => {
    last = detail.protyle;
    switched();
  });
  plugin.eventBus.on('loaded-protyle-static', switchedSoon);
  plugin.eventBus.on('destroy-protyle', switchedSoon);
  plugin.eventBus.on('ws-main', ({ detail }) => {
    const { cmd, data } = detail as Push;
    const ids = { savedoc: [data?.rootID], rename: [data?.id], removeDoc: data?.ids }[cmd ?? ''] ?? [];
    for (const id of ids) if (id) events.emit('edited', id);
    if (cmd === 'transactions' && /"action":"\w*AttrView/.test(JSON.stringify(data))) events.emit('edited', undefined);
    if (cmd === 'removeDoc') events.emit('removed', undefined);
    if (cmd === 'rename') switchedSoon();
  });

  return () => {
    const active = getActiveEditor(false) as ReturnType<typeof getActiveEditor> | undefined;
    const protyle = getAllEditor().some((editor) => editor.protyle === last) ? last : active?.protyle;
    const id = protyle?.block.rootID;
    return id ? { id, title: protyle.background?.ial.title ?? '' } : undefined;
  };
}
