/**
 * The caller's ways to the gate, to the keeper and to the exchange. Runs as the caller and has no
 * privilege of its own. Distrusts nothing but file names and the folders that others can change:
 * the other side checks everything again. Start at {@link securebrowser.cli.client.GateClient}.
 */
@NullMarked
package securebrowser.cli.client;

import org.jspecify.annotations.NullMarked;
