/** The engine words its refusals for the console. Beside a control, they must point to controls instead. */

const REWORDINGS: [console: RegExp, plain: string][] = [
  [/^line \d+: /, ''],
  [/^[a-z]+\.(\w+) (?=cannot be )/, '$1 '],
  [/; 'unlock [^']*' frees it/, '. Unlock it under Objects'],
  [/; 'hide [^']*' hides it/, '. You can hide it under Objects'],
  [/or 'hide [^']*' to/, 'or hide this under Objects to'],
  [/; try 'rivers [^']*'/, '. Draw one, or raise Amount under Rivers and lakes in the Terrain Lab'],
  [/; 'remember camera 1' keeps a view/, '. Keep each view in a dot under the preview'],
  [/; set 'terrain size='/, '. Change it under Across, or in the Terrain Lab'],
  [/; set 'terrain height='/, '. Change it under Highest, or in the Terrain Lab'],
  [/import with smooth=yes/, 'tick Smooth terraces'],
  [/'refine off' removes it/, 'the Terrain Lab can remove it'],
  [/'layer variants=false' keeps/, 'turning Variants off keeps'],
  [/name it, as in crs=/, 'type it under Coordinate system, as in '],
  [/name its system with crs=/, 'give its Coordinate system in Import settings'],
  [/'camera map' looks/, 'Map, in the Map Lab, looks'],
  [/^high, (.*), is under low, (.*);.*/, 'the highest ground, $1, cannot lie under the lowest, $2'],
  [/^high must not be under low/, 'Highest must not be under Lowest'],
  [/^write it as: .*|does not belong here; 'help'.*/, 'that could not be read. Check what you typed'],
  [/; (try |write |add the word )'[^']*'.*|; '(list|add|remove|move|terrain)\b[^']*'.*|, as in '[^']*'$/, ''],
];

/** A sentence with no console line in it. */
export function plain(message: string): string {
  // A script's author wrote console lines, and is best advised in them.
  if (message.includes('.muse: ')) return message;
  const text = REWORDINGS.reduce((text, [from, to]) => text.replace(from, to), message);
  // A first word that is a file's name keeps its case.
  const begun = text.replace(/^[a-z](?=[a-z]*,? )(?![^:;]*\.\w+:)/, (letter) => letter.toUpperCase());
  return /[.?!]$/.test(begun) ? begun : `${begun}.`;
}
