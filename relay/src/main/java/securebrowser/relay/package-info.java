/**
 * The only way from a browser to the network. Runs as the secrets user, in the gate and in the
 * login helper. Distrusts pages, and whoever connects to its ports. Start at {@link
 * securebrowser.relay.Relay}.
 */
@NullMarked
package securebrowser.relay;

import org.jspecify.annotations.NullMarked;
