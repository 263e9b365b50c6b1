/**
 * Reads the audit trail for a person, and helps to write rules from it. It runs as the caller, and
 * distrusts the texts in an entry, which pages chose. Start at {@link
 * securebrowser.cli.log.LogCommand}.
 */
@NullMarked
package securebrowser.cli.log;

import org.jspecify.annotations.NullMarked;
