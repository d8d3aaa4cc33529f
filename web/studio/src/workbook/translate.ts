/** A template in another language. Its dictionary has whole comments and strings, and single words such as names. */

const KEPT = /^#:.*$|headers = \[.*?\]|^\[targets\]\n(?:.+\n)*/;
const PARTS = new RegExp(`${KEPT.source}|^# (.*)$|"([^"\\n]*)"|('''[^]*?''')|(\\w+)`, "gm");

export function translate(text: string, dictionary: Record<string, string> = {}): string {
  const entries = new Map(Object.entries(dictionary));
  const wordByWord = (words: string) => words.replace(/\w+/g, (word) => entries.get(word) ?? word);
  return text.replace(PARTS, (whole, comment?: string, string?: string, lines?: string, key?: string) => {
    if (comment !== undefined) return `# ${entries.get(comment) ?? comment}`;
    if (string !== undefined) return `"${entries.get(string) ?? wordByWord(string)}"`;
    if (lines !== undefined) return wordByWord(lines);
    // TOML wants quotes around a key that is not ASCII.
    return key !== undefined && entries.has(key) ? `"${entries.get(key)}"` : whole;
  });
}
