/**
 * What a client may ask for. It runs as the gate user, and distrusts every tool name, argument and
 * URL. Start at {@link securebrowser.gate.policy.ToolPolicy}.
 */
@NullMarked
package securebrowser.gate.policy;

import org.jspecify.annotations.NullMarked;
