/**
 * The gate. It runs as the gate user, which the keeper starts for any caller, and reads no store
 * and no saved login's file. It distrusts its arguments, every message of its client, and whatever
 * the browser user reports. Start at {@code Session.call}. {@code SignedOutMain} runs the same code
 * as the caller, with no login.
 */
@NullMarked
package securebrowser.gate;

import org.jspecify.annotations.NullMarked;
