/**
 * The requests of the agent's browser: each is judged, then sent, refused or held for a person, and
 * the writes are logged. It runs as the gate user, and distrusts every part of a request. The
 * decision itself is {@link securebrowser.rules.Rulebook}'s. Start at {@link
 * securebrowser.gate.traffic.Checkpoint}.
 */
@NullMarked
package securebrowser.gate.traffic;

import org.jspecify.annotations.NullMarked;
