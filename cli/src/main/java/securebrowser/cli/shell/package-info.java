/**
 * The browser from a shell, and the resident process that keeps it between commands. Runs as the
 * caller, and distrusts other local users and the caller's sandboxes. Start at {@link
 * securebrowser.cli.shell.Resident}.
 */
@NullMarked
package securebrowser.cli.shell;

import org.jspecify.annotations.NullMarked;
