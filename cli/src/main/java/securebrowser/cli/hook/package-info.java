/**
 * The guard hook. Runs as the caller, and distrusts its input. It steers an agent and is no part of
 * the boundary.
 */
@NullMarked
package securebrowser.cli.hook;

import org.jspecify.annotations.NullMarked;
