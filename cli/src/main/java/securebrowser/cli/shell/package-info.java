/**
 * The browser from a shell, and the background process that keeps it between commands. Runs as the
 * caller, and distrusts other local users: its sockets lie in a private directory. Start at {@link
 * securebrowser.cli.shell.ShellClient}.
 */
@NullMarked
package securebrowser.cli.shell;

import org.jspecify.annotations.NullMarked;
