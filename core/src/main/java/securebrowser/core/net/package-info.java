/**
 * The only way from a browser to the network. Runs as the secrets user, in the gate and in the
 * login helper. Distrusts pages, and whoever connects to its ports. Start at {@link
 * securebrowser.core.net.Egress}.
 */
@NullMarked
package securebrowser.core.net;

import org.jspecify.annotations.NullMarked;
