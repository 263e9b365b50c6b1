/**
 * The host's side of ssh. {@link securebrowser.cli.remote.SshEntry} is the forced command: it runs
 * as a caller, for someone who has no shell here, and distrusts the request and the exchange.
 * {@link securebrowser.admin.SshKey} runs as root, and distrusts the key's file.
 */
@NullMarked
package securebrowser.cli.remote;

import org.jspecify.annotations.NullMarked;
