/** Numbers and findings as a person reads them. The manifest keeps every digit. */

/** About three digits, but all of the whole part. */
function rounded(value: number): string {
  const places = Math.abs(value) >= 100 ? 0 : Math.abs(value) >= 10 ? 1 : 2;
  return decimal(value, places);
}

export function decimal(value: number, places: number): string {
  return value.toLocaleString('en', { maximumFractionDigits: places, signDisplay: 'negative' });
}

export function length(metres: number): string {
  if (metres >= 1000) return `${rounded(metres / 1000)} km`;
  if (metres >= 1) return `${rounded(metres)} m`;
  return metres >= 0.01 ? `${rounded(metres * 100)} cm` : `${rounded(metres * 1000)} mm`;
}

export function fileSize(bytes: number): string {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${decimal(bytes / 1e6, 1)} MB`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function sentence(text: string): string {
  return `${capitalised(text)}.`;
}

function volume(cubicMetres: number): string {
  if (cubicMetres >= 1e9) return `${rounded(cubicMetres / 1e9)} km³`;
  return cubicMetres >= 1e6 ? `${rounded(cubicMetres / 1e6)} million m³` : `${rounded(cubicMetres)} m³`;
}

/** What a check found, with its figures rounded and its noughts in words. */
export function finding(found: string): string {
  return capitalised(
    found
      .replace(/\d+\.\d+ mm/g, (text) => length(Math.max(parseFloat(text), 0.01) / 1000))
      .replace(/[\d.]+e-?\d+ m³/g, (text) => volume(parseFloat(text)))
      .replace(/^0 (?!of )/, 'no ')
      .replace(/; 0 /, '; none ')
      .replace(/(?<![\d.,])\d{4,}/g, (digits) => decimal(Number(digits), 0)),
  );
}
