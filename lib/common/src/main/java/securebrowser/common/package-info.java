/**
 * What the keeper shares with the other users' code: value types, trusted files, child processes,
 * saved state, and the table in {@link securebrowser.common.Request}. All of it runs beside the
 * token. Each type distrusts the text that it is given, and no error repeats that text.
 */
@NullMarked
package securebrowser.common;

import org.jspecify.annotations.NullMarked;
