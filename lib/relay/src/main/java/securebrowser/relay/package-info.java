/**
 * The only way from a browser to the network. Runs as the gate user for the agent's browser, and as
 * the login user for the sign-in's. Distrusts pages, name servers, and whoever connects to its
 * ports. Start at {@link securebrowser.relay.Relay}.
 */
@NullMarked
package securebrowser.relay;

import org.jspecify.annotations.NullMarked;
