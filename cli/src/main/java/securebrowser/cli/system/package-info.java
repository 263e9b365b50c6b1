/**
 * The terminal, the caller's directories and other programs. Runs as the caller, or as root under
 * sudo; it distrusts text that it prints and directories that others could have made.
 */
@NullMarked
package securebrowser.cli.system;

import org.jspecify.annotations.NullMarked;
