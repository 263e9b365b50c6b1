/**
 * Registers the server with agent clients. Runs as the caller. It distrusts the state of the files
 * that it edits, and changes none unless it can change all.
 */
@NullMarked
package securebrowser.cli.connect;

import org.jspecify.annotations.NullMarked;
