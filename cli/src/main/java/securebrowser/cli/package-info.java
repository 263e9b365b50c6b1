/**
 * The {@code secure-browser} command. Runs as whoever calls it, and holds no secret: it reaches the
 * browser only as a client of the gate. Start at {@link securebrowser.cli.Main}.
 */
@NullMarked
package securebrowser.cli;

import org.jspecify.annotations.NullMarked;
