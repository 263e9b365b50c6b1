/**
 * The gate. Runs as the secrets user, reached without a password. It distrusts its arguments, every
 * message of its client, and whatever the browser user reports. Start at {@code Gate.call}.
 */
@NullMarked
package securebrowser.gate;

import org.jspecify.annotations.NullMarked;
