/**
 * Everything that leaves the gate for a client or the exchange. It runs as the gate user, and
 * distrusts page text. Start at {@link securebrowser.gate.reply.Reply}.
 */
@NullMarked
package securebrowser.gate.reply;

import org.jspecify.annotations.NullMarked;
