/**
 * Everything that leaves the gate for a client or the exchange, all of it through the masker. Runs
 * as the secrets user, and distrusts page text. Start at {@link securebrowser.gate.reply.Reply}.
 */
@NullMarked
package securebrowser.gate.reply;

import org.jspecify.annotations.NullMarked;
