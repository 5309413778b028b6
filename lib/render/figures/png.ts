import { createRequire } from 'node:module';
import { FONT } from './style.js';

/** A panel of 350 CSS pixels becomes 1,400 pixels wide: 4.7 inches at 300 dpi. */
const ZOOM = 4;
/** Arimo has Arial's metrics. It is a dependency because servers often have no fonts, and the labels would vanish. */
const FONT_FAMILY = 'Arimo';
const FONT_FILES = ['400Regular/Arimo_400Regular.ttf', '700Bold/Arimo_700Bold.ttf'];

export async function convertSvgToPng(svg: string): Promise<Uint8Array> {
  const { Resvg } = await import('@resvg/resvg-js');
  const { resolve } = createRequire(import.meta.url);
  const image = new Resvg(svg.replaceAll(`font-family="${FONT}"`, `font-family="${FONT_FAMILY}"`), {
    fitTo: { mode: 'zoom', value: ZOOM },
    font: { fontFiles: FONT_FILES.map((file) => resolve(`@expo-google-fonts/arimo/${file}`)) },
  });
  // The copy can be transferred between threads, unlike the addon's own buffer.
  return new Uint8Array(image.render().asPng());
}
