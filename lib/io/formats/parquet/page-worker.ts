import { move, transferableSymbol, valueSymbol } from 'piscina';
import { decodePages, type PageTask } from './pages.js';

/** Returns the result of `decodePages`, whose buffers are transferred rather than copied. */
export default function decodeAndTransferPages(task: PageTask): unknown {
  const pages = decodePages(task);
  const buffers = pages.map((page) => (page.kind === 'indices' ? page.indices : page.bytes).buffer);
  return move({ [valueSymbol]: pages, [transferableSymbol]: buffers } as never);
}
