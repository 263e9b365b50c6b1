/**
 * What the caller's commands and root's share: the machine, other programs, and how results and
 * failures are printed. It distrusts the text that it prints, and directories that others can write
 * in.
 */
@NullMarked
package securebrowser.console;

import org.jspecify.annotations.NullMarked;
