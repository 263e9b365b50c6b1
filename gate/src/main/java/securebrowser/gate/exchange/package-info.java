/**
 * The directory through which files pass between callers and the browser. It runs as the gate user,
 * and distrusts every name and every entry in it. Start at {@link
 * securebrowser.gate.exchange.Exchange}.
 */
@NullMarked
package securebrowser.gate.exchange;

import org.jspecify.annotations.NullMarked;
