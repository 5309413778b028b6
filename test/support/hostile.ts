import { simulateNotes } from 'lexitail';

/** Injection payloads for HTML, spreadsheets, LaTeX and terminals. */
export const HOSTILE = ['<img src=x onerror=alert(1)>', '=1+1', 'a_b% \\input{x}', '\x1b[31mred'];

/** Returns synthetic notes with injection payloads in `ward` and among the most frequent words. */
export function createHostileNotes() {
  return Array.from(simulateNotes({ notes: 60 }), ({ TEXT }, i) => ({
    ward: HOSTILE[i % HOSTILE.length],
    text: `${TEXT} ${'<img/onerror=alert(1)> =2+2 '.repeat(200)}`,
  }));
}
