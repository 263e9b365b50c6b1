// A snapshot shows a name without the characters of an icon font. This makes a selector find the name that was shown.
'use strict';

// The time to search a selector grows faster than its length, and all sessions share this thread.
const MAX_SELECTOR = 2000;
const GLYPHS = '[\\p{Co}\\u{200b}\\u{ad}]*';
const GAP = '[\\p{Co}\\u{200b}\\u{ad}\\s]';
const QUOTED = '"(?:[^"\\\\]|\\\\.)*"';
// The last choice passes over any other quoted text, whatever that holds.
const NAMED = new RegExp(`(?<=^|>>\\s*)(?:((internal:)?role=\\w+(?:\\[[\\w=-]+\\])*\\[name=)|(internal:(?:text|label)=))(${QUOTED})([si]?)|${QUOTED}`, 'g');

// Every other sign is escaped, so that none can end the pattern or the selector.
const literal = sign => (/[\p{L}\p{N}]/u.test(sign) ? sign : `\\u{${sign.codePointAt(0).toString(16)}}`);
const unquote = quoted => quoted.slice(1, -1).replace(/\\(.)/g, '$1');

function findingShownNames(selector) {
  if (selector.length > MAX_SELECTOR) return selector;
  return selector.replace(NAMED, (all, ofRole, internal, ofText, quoted, flag) => {
    if (!quoted || /\\[^"\\]/.test(quoted) || !unquote(quoted).trim()) return all;
    const words = unquote(quoted).trim().split(/\s+/).map(word => [...word].map(literal).join(GLYPHS)).join(`${GAP}+`);
    const part = flag === 'i' && (internal || ofText);
    return `${ofRole ?? ofText}/${part ? words : `^${GAP}*${words}${GAP}*$`}/u${flag === 'i' ? 'i' : ''}`;
  });
}

module.exports = { findingShownNames };
